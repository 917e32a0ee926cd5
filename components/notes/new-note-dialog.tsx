import { useState } from 'react';
import { FormDialog } from '@/components/sessions/form-dialog';
import { TextField } from '@/components/ui/text-field';
import { reviewWrite } from '@/components/write/review-write';
import { slug } from '@/lib/base/text/spelling';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { openNote } from './note-link';

export default function NewNoteDialog({ near, onClose }: { near: string; onClose(): void }) {
  const suggested = useView('notes', { folder: near, limit: 0 }).data?.createIn;
  const [title, setTitle] = useState('');
  const [chosen, setChosen] = useState<string>();
  const folder = chosen ?? suggested ?? '';
  const name = slug(title.replace(/\.md\s*$/i, '')).normalize() || 'note';
  const path = [...folder.trim().split('/').filter(Boolean), `${name}.md`].join('/');

  async function submit() {
    const result = await reviewWrite({
      title: t('notes.create-path', { path }),
      confirmLabel: t('notes.create'),
      request: { path, content: `# ${title.trim()}\n`, revision: 'absent' },
    });
    if (result?.ok) openNote(result.path ?? path, { edit: '1' });
  }

  return (
    <FormDialog
      title={t('notes.new-note')}
      description={t('notes.path-preview', { path })}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        autoFocus
        required
        maxLength={100}
        label={t('notes.title')}
        value={title}
        onChange={setTitle}
      />
      <TextField
        required
        label={t('notes.folder')}
        hint={t('notes.folder-hint')}
        value={folder}
        onChange={setChosen}
      />
    </FormDialog>
  );
}
