import clsx from 'clsx';
import { FlaskConical, Undo2 } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { BringBackButton } from '@/components/write/bring-back-button';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { describeEdit } from './draft';
import type { SessionDraft } from './use-session-draft';

const barClass =
  'flex flex-wrap items-center justify-end gap-2 rounded-lg border bg-surface px-4 py-2 shadow-xl';

function DiscardedBar({ draft }: { draft: SessionDraft }) {
  if (!draft.discarded) return null;
  return (
    <section aria-label={t('sessions.discarded-edits')} className={barClass}>
      <p className="flex-1 text-sm text-muted">
        {t('sessions.edits-discarded', { count: draft.discarded.steps.length })}
      </p>
      <BringBackButton onClick={draft.bringBack} />
      <Button onClick={draft.clear}>{t('sessions.dismiss')}</Button>
    </section>
  );
}

export function DraftBar({ draft, editable }: { draft: SessionDraft; editable: boolean }) {
  const isHost = useView('overview').data?.liveSessions;
  const last = draft.steps.at(-1);
  if (!last) return <DiscardedBar draft={draft} />;
  if (draft.conflict) return null;
  return (
    <section
      aria-label={t('sessions.unsaved-edits')}
      className={clsx(barClass, 'border-accent/40')}
    >
      <p className="min-w-40 flex-1 truncate text-sm">
        <span className="mr-3 font-medium">
          {t('sessions.unsaved-edit-count', { count: draft.steps.length })}
        </span>
        <span className="text-muted">{describeEdit(last.edit)}</span>
      </p>
      <div className="flex flex-wrap justify-end gap-2">
        {draft.discarded && <BringBackButton onClick={draft.bringBack} />}
        <Button variant="ghost" icon={Undo2} onClick={draft.stepBack}>
          {t('sessions.step-back')}
        </Button>
        <Button onClick={draft.discard}>{t('sessions.discard')}</Button>
        {isHost && (
          <Button
            icon={FlaskConical}
            disabled={!editable || draft.isSending}
            onClick={draft.tryFirst}
          >
            {t('trial-page.try-it-first')}
          </Button>
        )}
        <Button variant="primary" disabled={!editable} onClick={draft.save}>
          {t('sessions.review-and-save')}
        </Button>
      </div>
    </section>
  );
}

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
