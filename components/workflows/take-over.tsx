import { ArrowDownToLine, Ban } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { useCanWrite } from '@/lib/client/write';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { CANCELLING } from './cancelling';

/** What the owner can do with a run that belongs to another copy of the brain. */
export function TakeOver({ run: { id, workflow } }: { run: RunSummary }) {
  const canWrite = useCanWrite();
  const review = (verb: string, cancel: boolean) => () =>
    reviewWrite({
      title: `${verb} this run of ${workflow}`,
      ...(cancel ? CANCELLING : { confirmLabel: verb }),
      request: { action: { type: 'run.takeover', run: id, cancel } },
    });
  return (
    <>
      <Button icon={ArrowDownToLine} disabled={!canWrite} onClick={review('Take over', false)}>
        Take over
      </Button>
      <Button variant="danger" icon={Ban} disabled={!canWrite} onClick={review('Cancel', true)}>
        Cancel run
      </Button>
    </>
  );
}
