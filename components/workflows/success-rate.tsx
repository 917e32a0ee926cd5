import clsx from 'clsx';
import { Section } from '@/components/ui/section';
import { language, locale, t } from '@/lib/client/words';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import { formatElapsed } from './elapsed';
import { shownStatus, statusLooks } from './status';

const formatDay = (day: string) =>
  new Date(day).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' });

export function SuccessRate({ days }: Pick<Ambient, 'days'>) {
  const sorted = days.toSorted((a, b) => a.day.localeCompare(b.day));
  const succeeded = days.reduce((sum, day) => sum + day.succeeded - day.partial, 0);
  const total = days.reduce((sum, day) => sum + day.succeeded + day.failed, 0);
  const busiest = Math.max(...days.map((day) => day.succeeded + day.failed));
  if (total === 0) return null;
  return (
    <Section
      title={t('workflows.success-rate')}
      actions={t('workflows.of-finished', { succeeded, total })}
    >
      <div className="flex items-end gap-4">
        <p className="text-2xl font-semibold tabular-nums">
          {(succeeded / total).toLocaleString(language, { style: 'percent' })}
        </p>
        <ol className="flex h-12 min-w-0 flex-1 justify-end gap-0.5 border-b">
          {sorted.map(({ day, partial, ...counts }) => {
            const [succeeded, failed] = [counts.succeeded - partial, counts.failed + partial];
            const text = t('workflows.succeeded-partial-failed', {
              day: formatDay(day),
              succeeded,
              partial,
              failed: counts.failed,
            });
            return (
              <li key={day} title={text} className="flex max-w-4 flex-1 flex-col justify-end">
                <span className="sr-only">{text}</span>
                {failed > 0 && (
                  <span
                    className="border border-danger bg-danger/20"
                    style={{ height: `${(failed / busiest) * 100}%` }}
                  />
                )}
                <span className="bg-ok" style={{ height: `${(succeeded / busiest) * 100}%` }} />
              </li>
            );
          })}
        </ol>
      </div>
      <p className="mt-2 flex flex-wrap items-center gap-1.5 text-[0.75rem] text-muted">
        <span className="size-2 bg-ok" /> {t('workflows.succeeded')}
        <span className="ml-1 size-2 border border-danger bg-danger/20" />{' '}
        {t('workflows.failed-or-partial')}
        <span className="ml-auto">
          {sorted[0] && t('workflows.since', { day: formatDay(sorted[0].day) })}
        </span>
      </p>
    </Section>
  );
}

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
              status === 'cancelled' && 'bg-muted',
            )}
          />
        ))}
      </span>
      {t('workflows.past-runs-succeeded', { succeeded, count: outcomes.length })}
    </span>
  );
}
