import { LockOpen } from 'lucide-react';
import { reviewRelease } from '@/components/claims/review-release';
import { OverwrittenButtons } from '@/components/history/overwritten-list';
import { UndoButton } from '@/components/learning/bact/undo-button';
import { RequestBody } from '@/components/live/permission-requests';
import { markRead } from '@/components/notifications/mark-read';
import { Button } from '@/components/ui/button';
import { CarryButtons } from '@/components/workflows/carry-buttons';
import { RetryButton } from '@/components/workflows/retry-button';
import { RunAgain } from '@/components/workflows/run-controls';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { InboxItem } from '@/lib/contract/views/inbox';

function CarryRun({ id }: { id: string }) {
  return <CarryButtons carry={useView('runs/{id}', { id, limit: 1 }).data?.carry ?? null} />;
}

/** From the step that failed. A run that failed as a whole, as on its budget, starts over. */
function RetryRun({ id }: { id: string }) {
  const run = useView('runs/{id}', { id, limit: 1 }).data;
  if (!run) return null;
  return run.failed === 0 ? <RunAgain run={run} /> : <RetryButton run={run} size="sm" />;
}

function AnswerRequest({ id }: { id: string }) {
  const request = useView('live', { limit: 0 }).data?.requests.find((each) => each.id === id);
  if (!request) return null;
  return (
    <div data-wide className="min-w-0 flex-1 pb-1 pl-2">
      <RequestBody {...request} />
    </div>
  );
}

/** What is decided in an item's own row, with no card to unfold. */
export default function ItemButtons({ id, kind, subject }: InboxItem) {
  if (kind === 'overwritten') return <OverwrittenButtons path={subject} />;
  if (kind === 'permission') return <AnswerRequest id={subject} />;
  const dismiss = (
    <Button size="sm" variant="ghost" onClick={() => void markRead([id])}>
      {t('inbox.dismiss')}
    </Button>
  );
  if (kind === 'landing' || kind === 'session_question') return dismiss;
  if (kind === 'harmful_change')
    return (
      <>
        <UndoButton change={subject} />
        {dismiss}
      </>
    );
  if (kind === 'carry')
    return (
      <>
        <CarryRun id={subject} />
        {dismiss}
      </>
    );
  if (kind === 'run_failed')
    return (
      <>
        <RetryRun id={subject} />
        {dismiss}
      </>
    );
  if (kind === 'session' || kind === 'claim')
    return (
      <p className="text-xs text-muted">
        {kind === 'claim' ? t('inbox.answer-in-session') : t('live.answer-in-terminal')}
      </p>
    );
  if (kind !== 'stale_claim') return null;
  return (
    <Button
      size="sm"
      icon={LockOpen}
      aria-label={t('claims.release-named', { id: subject })}
      onClick={() => reviewRelease(subject)}
    >
      {t('claims.release')}
    </Button>
  );
}
