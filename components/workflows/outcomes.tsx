import clsx from 'clsx';
import { t } from '@/lib/client/words';
import type { WorkflowView } from '@/lib/contract/views/workflows';
import { formatElapsed } from './elapsed';
import { shownStatus, statusLooks } from './status';

/** A workflow's last runs, oldest first. */
export function Outcomes({ outcomes }: Pick<WorkflowView, 'outcomes'>) {
  if (outcomes.length === 0) return null;
  const shown = outcomes.map((each) => ({ ...each, status: shownStatus(each) }));
  const succeeded = shown.filter(({ status }) => status === 'succeeded').length;
  return (
    <span className="flex items-center gap-2 tabular-nums">
      <span aria-hidden className="flex h-3.5 items-end gap-0.5">
        {shown.map(({ run, status, durationMs }) => (
          <span
            key={run}
            title={
              durationMs === null
                ? statusLooks[status].label
                : t('workflows.status-in-duration', {
                    status: statusLooks[status].label,
                    duration: formatElapsed(durationMs),
                  })
            }
            className={clsx(
              'w-1 rounded-xs',
              status === 'succeeded' ? 'h-full bg-ok' : 'h-1/2',
              status === 'partial' && 'bg-warn',
              status === 'failed' && 'bg-danger',
              (status === 'cancelled' || status === 'rejected') && 'bg-muted',
            )}
          />
        ))}
      </span>
      {t('workflows.past-runs-succeeded', { succeeded, count: outcomes.length })}
    </span>
  );
}
