import { ArrowDownToLine, Ban, Pause, Play, Repeat } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { useDecision, useHoldOnShift } from '@/components/write/use-decision';
import { WriteButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import type { RunSummary, RunView } from '@/lib/contract/views/workflows';
import type { Action } from '@/lib/contract/write';
import { CarryButtons } from './carry-buttons';
import { RetryButton } from './retry-button';
import { showRun } from './show-run';
import { isLive } from './status';
import { byTitle, useSteering } from './use-steering';

const reviewCancel = (run: RunSummary, action: Action) =>
  reviewWrite({
    title: t('workflows.cancel-run-title', { run: run.title }),
    confirmLabel: t('workflows.cancel-run'),
    dismissLabel: t('workflows.keep-the-run'),
    warning: t('workflows.cancel-warning'),
    reword: byTitle(run),
    request: { action },
  });

/** What the owner can do with a run that belongs to another copy of the brain. */
function TakeOver({ run }: { run: RunSummary }) {
  const action = { type: 'run.takeover', run: run.id, cancel: false } as const;
  const takeOver = () =>
    reviewWrite({
      title: t('workflows.take-over-run', { run: run.title }),
      confirmLabel: t('workflows.take-over'),
      reword: byTitle(run),
      request: { action },
    });
  const cancel = () => reviewCancel(run, { ...action, cancel: true });
  return (
    <>
      <WriteButton icon={ArrowDownToLine} onClick={takeOver}>
        {t('workflows.take-over')}
      </WriteButton>
      <WriteButton variant="danger" icon={Ban} onClick={cancel}>
        {t('workflows.cancel-run')}
      </WriteButton>
    </>
  );
}

export function RunControls({ run }: { run: RunSummary }) {
  const { id, status, canSteer, canTakeOver, tryNowStep } = run;
  const { send, disabled } = useSteering(run);
  useHoldOnShift([status === 'paused' ? t('workflows.resume') : t('workflows.pause')]);
  if (canTakeOver) return <TakeOver run={run} />;
  if (!canSteer || !isLive(status)) return null;
  const paused = status === 'paused';
  const cancel = () => reviewCancel(run, { type: 'run.cancel', run: id });
  return (
    <>
      <CarryButtons carry={run.carry} />
      {tryNowStep !== null && (
        <RetryButton run={run} step={tryNowStep}>
          {t('workflows.try-now')}
        </RetryButton>
      )}
      <Button
        icon={paused ? Play : Pause}
        disabled={disabled}
        onClick={() => send({ type: paused ? 'run.resume' : 'run.pause', run: id })}
      >
        {paused ? t('workflows.resume') : t('workflows.pause')}
      </Button>
      <Button variant="danger" icon={Ban} disabled={disabled} onClick={cancel}>
        {t('workflows.cancel-run')}
      </Button>
    </>
  );
}

export function RunAgain({ run }: { run: RunView }) {
  const { send, disabled } = useDecision();
  if (!run.canRepeat) return null;
  async function repeat() {
    const result = await send({ type: 'run.again', run: run.id });
    if (result.ok) showRun(result.run);
  }
  return (
    <Button icon={Repeat} disabled={disabled} onClick={repeat}>
      {t('workflows.run-again')}
    </Button>
  );
}
