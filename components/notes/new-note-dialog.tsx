import { useState } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { TextField } from '@/components/ui/input';
import { reviewWrite } from '@/components/write/review-write';
import { slug } from '@/lib/base/text/spelling';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { openNote } from './note-link';

interface Props {
  near: string;
  /** For a note whose text is written already. */
  draft?: {
    title: string;
    content(title: string, folder: string): string;
    onSaved(path: string): void;
  };
  onClose(): void;
}

export default function NewNoteDialog({ near, draft, onClose }: Props) {
  const suggested = useView('notes', { folder: near, limit: 0 }).data?.createIn;
  const [title, setTitle] = useState(draft?.title ?? '');
  const [chosen, setChosen] = useState<string>();
  const folder = chosen ?? suggested ?? '';
  const name = slug(title.replace(/\.md\s*$/i, '')).normalize() || 'note';
  const path = [...folder.trim().split('/').filter(Boolean), `${name}.md`].join('/');

  async function submit() {
    const content = draft?.content(title.trim(), folder.trim()) ?? `# ${title.trim()}\n`;
    const result = await reviewWrite({
      title: t('notes.create-path', { path }),
      confirmLabel: t('notes.create'),
      request: { path, content, revision: 'absent' },
    });
    if (!result?.ok) return;
    if (draft) draft.onSaved(result.path ?? path);
    else openNote(result.path ?? path, { edit: '1' });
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
