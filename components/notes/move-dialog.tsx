import { useState } from 'react';
import { FormDialog } from '@/components/sessions/form-dialog';
import { TextField } from '@/components/ui/text-field';
import { reviewWrite } from '@/components/write/review-write';
import { fileDraftKey } from '@/components/write/use-file-draft';
import { useMoveDraft } from '@/lib/client/drafts';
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
      title: `Move ${path} to ${to}`,
      confirmLabel: 'Move',
      request: { action: { type: 'note.move', path, to, revision } },
    });
    if (!result?.ok) return;
    moveDraft(fileDraftKey(path), fileDraftKey(result.path ?? to));
    openNote(result.path ?? to);
  }

  return (
    <FormDialog
      title="Move or rename"
      description="Links to this note are rewritten wherever you may edit them."
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        label="New path"
        hint="End it with a slash to keep the name. A new folder is made for you."
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}
