import { useState } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { TextField } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { fileDraftKey } from '@/components/write/use-file-draft';
import { useMoveDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import type { FileView } from '@/lib/contract/views/files';
import { openNote } from './note-link';

export function MoveDialog({ file, onClose }: { file: FileView; onClose(): void }) {
  const { path, revision } = file;
  const [text, setText] = useState(path);
  const moveDraft = useMoveDraft();

  async function submit() {
    const given = text.trim().replace(/\/$/, () => `/${path.split('/').at(-1)}`);
    const to = /\.md$/i.test(given) ? given : `${given}.md`;
    if (to === path) return onClose();
    const result = await reviewWrite({
      title: t('notes.move-to', { path, to }),
      confirmLabel: t('notes.move'),
      request: { action: { type: 'note.move', path, to, revision } },
    });
    if (!result?.ok) return;
    moveDraft(fileDraftKey(path), fileDraftKey(result.path ?? to));
    openNote(result.path ?? to);
  }

  return (
    <FormDialog
      title={t('notes.move-or-rename')}
      description={t('notes.move-links-hint')}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        label={t('notes.new-path')}
        hint={t('notes.move-path-hint')}
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}
