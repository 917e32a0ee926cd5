import { useState } from 'react';
import { JobStateBadge } from '@/components/jobs/job-state';
import { AppLink } from '@/components/ui/app-link';
import { dotted, formatCost } from '@/components/ui/figures';
import { RelativeTime } from '@/components/ui/relative-time';
import { runHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { AgentJobs, JobState } from '@/lib/contract/views/jobs';
import { GiveJobButton } from '../give-job-button';

const SHOWN_AT_FIRST = 3;

function recordOf({ jobs, hasOlder }: AgentJobs): string {
  const count = (...states: JobState[]) =>
    jobs.filter(({ state }) => states.includes(state)).length;
  const costs = jobs.flatMap(({ costUsd }) => costUsd ?? []);
  const [succeeded, failed, reverted] = [
    count('landed', 'done'),
    count('failed'),
    count('reverted'),
  ];
  const cost = formatCost(costs.reduce((sum, each) => sum + each, 0));
  return dotted(
    t('graph.job-count', { count: jobs.length, hasOlder }),
    succeeded > 0 && t('graph.jobs-succeeded', { succeeded }),
    failed > 0 && t('graph.jobs-failed', { failed }),
    reverted > 0 && t('graph.jobs-reverted', { reverted }),
    costs.length > 0 &&
      t('graph.jobs-cost', { cost, count: costs.length, isAll: costs.length === jobs.length }),
  );
}

/** How an agent's jobs went and what they cost, beside the button that gives it the next. */
export function AgentJobsSection({ agent }: { agent: string }) {
  const { data } = useView('agent-jobs/{id}', { id: agent });
  const [showsAll, setShowsAll] = useState(false);
  if (!data) return <div className="h-7" />;
  const { jobs, takesJobs, barredBy } = data;
  return (
    <section aria-label={t('graph.jobs-of', { agent })} className="grid grid-cols-1 gap-1 text-xs">
      <div className="flex min-h-7 items-center gap-3">
        {takesJobs && <GiveJobButton agent={agent} variant="primary" className="shrink-0" />}
        <p className="text-muted tabular-nums">
          {(takesJobs || jobs.length > 0) && `${recordOf(data)} `}
          {!takesJobs && (
            <span className="block">
              {barredBy ? t('graph.takes-no-job-because', { barredBy }) : t('graph.takes-no-job')}
            </span>
          )}
        </p>
      </div>
      <ul className="-mx-2 max-h-[30dvh] overflow-y-auto empty:hidden">
        {jobs.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((job) => (
          <li key={job.run}>
            <AppLink
              href={runHref(job.run)}
              className="flex items-center gap-2 rounded-md px-2 py-1 -outline-offset-2 hover:bg-raised"
            >
              <span className="grid min-w-0 flex-1 grid-cols-1">
                <span className="truncate text-sm" title={job.title}>
                  {job.title}
                </span>
                <span className="text-muted tabular-nums">
                  <RelativeTime time={job.startedAt} />
                  {job.costUsd !== null && ` · ${formatCost(job.costUsd)}`}
                </span>
              </span>
              <JobStateBadge state={job.state} />
            </AppLink>
          </li>
        ))}
      </ul>
      {jobs.length > SHOWN_AT_FIRST && (
        <button
          type="button"
          aria-expanded={showsAll}
          className="justify-self-start py-1 text-accent hover:underline"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll
            ? t('graph.fewer-jobs')
            : t('graph.more-jobs', { count: jobs.length - SHOWN_AT_FIRST })}
        </button>
      )}
    </section>
  );
}
