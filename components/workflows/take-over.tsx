import { ArrowDownToLine, Ban } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { CANCELLING } from './cancelling';

/** What the owner can do with a run that belongs to another copy of the brain. */
export function TakeOver({ run: { id, title } }: { run: RunSummary }) {
  const canWrite = useCanWrite();
  const review = (cancel: boolean) => () =>
    reviewWrite({
      title: cancel
        ? t('workflows.cancel-run-title', { run: title })
        : t('workflows.take-over-run', { run: title }),
      ...(cancel ? CANCELLING : { confirmLabel: t('workflows.take-over') }),
      request: { action: { type: 'run.takeover', run: id, cancel } },
    });
  return (
    <>
      <Button icon={ArrowDownToLine} disabled={!canWrite} onClick={review(false)}>
        {t('workflows.take-over')}
      </Button>
      <Button variant="danger" icon={Ban} disabled={!canWrite} onClick={review(true)}>
        {t('workflows.cancel-run')}
      </Button>
    </>
  );
}
