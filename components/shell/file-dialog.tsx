import { NotebookText } from 'lucide-react';
import { NoteReader } from '@/components/notes/note-reader';
import { ReadingControls, useReading } from '@/components/notes/reading';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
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
            <AppLink href={`/notes?${new URLSearchParams({ path })}`} className={buttonClass()}>
              <NotebookText aria-hidden className="size-3.5" />
              {t('shell.open-in-notes')}
            </AppLink>
          </>
        )
      }
    >
      <NoteReader reading={reading} param="file" />
    </Dialog>
  );
}
