import { Code } from '@/components/ui/code';
import { Markdown } from '@/components/ui/markdown';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { State } from '@/lib/contract/views/claims';

interface Props {
  title: string;
  file: string;
  /** What the file is for, to end the sentence "Write it to …". */
  purpose: string;
  note: State['now'];
}

export function Note({ title, file, purpose, note: { path, content, updatedAt } }: Props) {
  const origin = path && (
    <span>
      <span className="font-mono">{path}</span>
      {updatedAt && <> · {rich('claims.updated', { time: <RelativeTime time={updatedAt} /> })}</>}
    </span>
  );
  return (
    <Section flush title={title} actions={origin}>
      {content.trim() ? (
        <div tabIndex={0} className="max-h-112 overflow-y-auto p-4 -outline-offset-2">
          <Markdown className="text-sm">{content}</Markdown>
        </div>
      ) : (
        <p className="p-4 text-xs leading-relaxed text-muted">
          {rich('claims.note-empty', {
            code: <Code />,
            path: path ?? file,
            hasPath: !!path,
            purpose,
          })}
        </p>
      )}
    </Section>
  );
}

export function FocusNote({ note }: Pick<Props, 'note'>) {
  const { focusFile } = useBrainTraits();
  return (
    <Note
      title={t('claims.focus')}
      file={focusFile}
      purpose={t('claims.focus-purpose')}
      note={note}
    />
  );
}

/** The one part of the state that the stock engine gives. */
export function StockFocus() {
  const stock = useView('overview').data?.stock;
  const { data, error } = useView('files/{path}', stock ? { path: 'focus.md' } : null);
  if (!data && !error) return null;
  return (
    <FocusNote note={{ path: data?.path ?? null, content: data?.content ?? '', updatedAt: null }} />
  );
}
