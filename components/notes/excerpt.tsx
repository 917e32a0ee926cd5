import { Markdown } from '@/components/ui/markdown';
import { useView } from '@/lib/client/use-view';
import { NoteText } from './note-text';

/** A part of a note, shown elsewhere. Its links open over the panel. */
export function Excerpt({ path, children }: { path: string | null; children: string }) {
  const { data } = useView('files/{path}', path === null ? null : { path });
  if (!data) return <Markdown>{children}</Markdown>;
  return (
    <div className="markdown">
      <NoteText file={{ ...data, content: children }} param="file" />
    </div>
  );
}
