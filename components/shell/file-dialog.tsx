import { NotebookText } from 'lucide-react';
import { NoteReader } from '@/components/notes/note-reader';
import { ReadingControls, useReading } from '@/components/notes/reading';
import { ButtonLink } from '@/components/ui/app-link';
import { Dialog } from '@/components/ui/dialog';
import { noteHref } from '@/lib/client/hrefs';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';

export default function FileDialog({ path, onClose }: { path: string; onClose(): void }) {
  const reading = useReading(path);
  function close() {
    setQueryParams({ fileHeading: null });
    onClose();
  }
  return (
    <Dialog
      size="lg"
      title={<span className="font-mono text-sm">{path}</span>}
      onClose={close}
      footer={
        reading.view.data && (
          <>
            <ReadingControls reading={reading} />
            <ButtonLink href={noteHref(path)} icon={NotebookText}>
              {t('shell.open-in-notes')}
            </ButtonLink>
          </>
        )
      }
    >
      <NoteReader reading={reading} param="file" />
    </Dialog>
  );
}
