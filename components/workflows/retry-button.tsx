import { RotateCcw } from 'lucide-react';
import { Button, type ButtonProps } from '@/components/ui/button';
import { t } from '@/lib/client/words';
import type { RunSummary, RunView } from '@/lib/contract/views/workflows';
import { useSteering } from './use-steering';

/** Starts a step over, or without `step`, every step that failed. */
export function RetryButton({
  run,
  step,
  children,
  ...button
}: ButtonProps & { run: RunSummary; step?: number }) {
  const { send, disabled } = useSteering(run);
  const retry = () => send({ type: 'run.retry', run: run.id, step });
  return (
    <Button icon={RotateCcw} disabled={disabled} onClick={retry} {...button}>
      {children ?? t('workflows.retry-button')}
    </Button>
  );
}

/** In a long fan-out, the items that failed may be pages apart. A job's step is under Details. */
export function RetryFailed({ run }: { run: RunView }) {
  const { form, status, failed, canSteer, job } = run;
  const ended = status === 'succeeded' || status === 'failed';
  if (!canSteer || !ended || (form !== 'fan_out' && !job) || failed === 0) return null;
  return <RetryButton run={run}>{job ? undefined : t('workflows.retry-what-failed')}</RetryButton>;
}
