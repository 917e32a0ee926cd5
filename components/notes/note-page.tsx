import { ArrowLeft, FolderInput, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { IconButton } from '@/components/ui/icon-button';
import { reviewWrite } from '@/components/write/review-write';
import { readQueryParam, setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { FileView } from '@/lib/contract/views/files';
import { MoveDialog } from './move-dialog';
import { openNote } from './note-link';
import { NoteReader } from './note-reader';
import { ReadingControls, useReading } from './reading';

async function remove({ path, revision }: FileView) {
  const result = await reviewWrite({
    title: t('notes.delete-path', { path }),
    confirmLabel: t('notes.delete'),
    request: { action: { type: 'note.delete', path, revision } },
  });
  if (result?.ok) openNote(null);
}

export default function NotePage({ path }: { path: string }) {
  const reading = useReading(path, readQueryParam('edit') ? true : undefined);
  const canWrite = useCanWrite();
  const [moving, setMoving] = useState<FileView>();
  const file = reading.view.data;
  useEffect(() => setQueryParams({ edit: null }), []);
  return (
    <section aria-label={t('notes.note')} className="flex h-full flex-col">
      <header className="flex min-h-12 flex-wrap items-center gap-2 border-b px-3 py-1.5 md:px-6">
        <span className="md:hidden">
          <IconButton
            icon={ArrowLeft}
            label={t('notes.all-notes')}
            onClick={() => openNote(null)}
          />
        </span>
        <h2 className="min-w-40 flex-1 font-mono text-sm font-medium wrap-anywhere">{path}</h2>
        <div className="flex items-center gap-2">
          <ReadingControls reading={reading} />
          {file?.editable && reading.isMarkdown && (
            <span className="-ml-2 flex">
              <IconButton
                icon={FolderInput}
                label={t('notes.move-or-rename')}
                disabled={!canWrite}
                onClick={() => setMoving(file)}
              />
              <IconButton
                icon={Trash2}
                label={t('notes.delete')}
                disabled={!canWrite}
                onClick={() => remove(file)}
              />
            </span>
          )}
        </div>
      </header>
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto p-4 -outline-offset-2 md:p-6">
        <NoteReader reading={reading} param="path" />
      </div>
      {moving && <MoveDialog file={file ?? moving} onClose={() => setMoving(undefined)} />}
    </section>
  );
}
