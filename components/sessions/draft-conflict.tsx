import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/client/words';
import { describeEdit } from './draft';
import type { SessionDraft } from './use-session-draft';

export function DraftConflict({ path, draft }: { path: string; draft: SessionDraft }) {
  if (!draft.conflict) return null;
  const { applied, skipped } = draft.conflict;
  return (
    <Notice tone="warn" title={t('sessions.changed-meanwhile-title', { path })}>
      <p className="text-muted">{t('sessions.changed-meanwhile-hint')}</p>
      <ul className="my-2 grid gap-1 font-mono text-xs">
        {draft.steps.map((step, index) => (
          <li key={index}>
            {describeEdit(step.edit)}{' '}
            {skipped.includes(step) && <Badge>{t('sessions.no-longer-applies')}</Badge>}
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2 pb-1">
        {applied.length > 0 && (
          <Button variant="primary" onClick={draft.reapply}>
            {t('sessions.reapply-my-edits')}
          </Button>
        )}
        <Button onClick={draft.discard}>{t('sessions.discard-my-edits')}</Button>
      </div>
    </Notice>
  );
}
