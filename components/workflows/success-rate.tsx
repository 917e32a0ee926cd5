import clsx from 'clsx';
import { Section } from '@/components/ui/section';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import { formatElapsed } from './elapsed';
import { shownStatus, statusLooks } from './status';

export function SuccessRate({ days }: Pick<Ambient, 'days'>) {
  const sorted = days.toSorted((a, b) => a.day.localeCompare(b.day));
  const succeeded = days.reduce((sum, day) => sum + day.succeeded - day.partial, 0);
  const total = days.reduce((sum, day) => sum + day.succeeded + day.failed, 0);
  const busiest = Math.max(...days.map((day) => day.succeeded + day.failed));
  if (total === 0) return null;
  return (
    <Section title="Success rate" actions={`${succeeded} of ${total} finished`}>
      <div className="flex items-end gap-4">
        <p className="text-2xl font-semibold tabular-nums">
          {Math.round((succeeded / total) * 100)}%
        </p>
        <ol className="flex h-12 min-w-0 flex-1 justify-end gap-0.5 border-b">
          {sorted.map(({ day, partial, ...counts }) => {
            const [succeeded, failed] = [counts.succeeded - partial, counts.failed + partial];
            const text = `${day}: ${succeeded} succeeded, ${partial} partial, ${counts.failed} failed`;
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
      <p className="mt-2 flex flex-wrap items-center gap-1.5 text-[0.6875rem] text-muted">
        <span className="size-2 bg-ok" /> Succeeded
        <span className="ml-1 size-2 border border-danger bg-danger/20" /> Failed or partial
        <span className="ml-auto">Since {sorted[0]?.day}</span>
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
            title={`${statusLooks[status].label}${durationMs === null ? '' : ` in ${formatElapsed(durationMs)}`}`}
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
      Past runs: {succeeded} of {outcomes.length} succeeded
    </span>
  );
}
