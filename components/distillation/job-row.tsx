import { formatPercent } from '@/components/ui/figures';
import { ProgressBar } from '@/components/ui/progress-bar';
import { RelativeTime } from '@/components/ui/relative-time';
import { StatusBadge } from '@/components/workflows/status';
import { t } from '@/lib/client/words';
import type { DistillationJob } from '@/lib/contract/views/distillation';

export function JobRow({ job }: { job: DistillationJob }) {
  const foundNothing = job.status === 'succeeded' && job.transcripts + job.notes === 0;
  const nothing =
    job.totalBytes > 0 ? t('distillation.nothing-new') : t('distillation.no-transcripts');
  return (
    <li className="grid grid-cols-1 gap-1.5 px-4 py-3 text-xs">
      <div className="flex items-center gap-2 text-muted">
        <StatusBadge status={job.status} />
        <span className="truncate font-mono">{job.model}</span>
        <RelativeTime time={job.startedAt} className="ml-auto shrink-0" />
      </div>
      {job.status === 'running' && <Progress job={job} />}
      <p className="tabular-nums">
        {foundNothing
          ? nothing
          : t('distillation.job-counts', { transcripts: job.transcripts, notes: job.notes })}
      </p>
      {job.error && <p className="wrap-anywhere text-danger">{job.error}</p>}
    </li>
  );
}

function Progress({ job: { doneBytes, totalBytes, current } }: { job: DistillationJob }) {
  const percent = totalBytes > 0 ? Math.floor((100 * doneBytes) / totalBytes) : 0;
  return (
    <>
      <ProgressBar
        role="progressbar"
        aria-label={t('distillation.progress')}
        percent={percent}
        className="mt-1 h-1.5"
      />
      <p className="flex justify-between gap-2 text-muted">
        <span className="truncate" title={current ?? undefined}>
          {current ?? t('distillation.looking-for-transcripts')}
        </span>
        <span className="tabular-nums">{formatPercent(percent)}</span>
      </p>
    </>
  );
}
