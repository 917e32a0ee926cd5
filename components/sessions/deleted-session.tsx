import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { BringBackButton } from '@/components/write/bring-back-button';
import { FileEditor } from '@/components/write/file-editor';
import { t } from '@/lib/client/words';
import { describeEdit } from './draft';
import { useStoredDraft } from './use-stored-draft';

/** The drafts of a session whose manifest is gone. `path` is that of its text draft. */
export function DeletedSession({ id, path }: { id: string; path: string | undefined }) {
  const { draft, discarded, discard, bringBack } = useStoredDraft(id);
  return (
    <div className="grid grid-cols-1 gap-4">
      <Notice tone="warn" title={t('sessions.deleted-title', { id })}>
        <p className="text-muted">{t('sessions.deleted-hint')}</p>
        <ul className="my-2 grid gap-1 font-mono text-xs">
          {draft?.steps.map(({ edit }, index) => (
            <li key={index}>{describeEdit(edit)}</li>
          ))}
        </ul>
        {draft && <Button onClick={discard}>{t('sessions.discard-my-edits')}</Button>}
        {!draft && discarded && <BringBackButton onClick={bringBack} />}
      </Notice>
      {path && <FileEditor path={path} />}
    </div>
  );
}
