import { RotateCcw } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';

/** In a long fan-out, the items that failed may be pages apart. A job's step is under Details. */
export function RetryFailed({
  run: { id, form, status, failed, canSteer, job },
}: {
  run: RunView;
}) {
  const { send, disabled } = useAction();
  const ended = status === 'succeeded' || status === 'failed';
  if (!canSteer || !ended || (form !== 'fan_out' && !job) || failed === 0) return null;
  return (
    <Button
      icon={RotateCcw}
      disabled={disabled}
      onClick={() => send({ type: 'run.retry', run: id })}
    >
      {job ? t('workflows.retry-button') : t('workflows.retry-what-failed')}
    </Button>
  );
}
