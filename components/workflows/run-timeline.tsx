import clsx from 'clsx';
import { dotted } from '@/components/ui/figures';
import { LockedBlock } from '@/components/ui/locked-block';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { toneText } from '@/components/ui/tone';
import { useNow } from '@/lib/client/clock';
import { setOffset } from '@/lib/client/use-offset';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { Elapsed } from './elapsed';
import { RetryButton } from './retry-button';
import {
  failuresLine,
  isLive,
  reasonLine,
  shownStepStatus,
  signalLine,
  StatusBadge,
  statusLooks,
} from './status';
import { agentsOf, StepStandings } from './step-agents';
import { stepName } from './step-select';

export function RunTimeline({ run }: { run: RunView }) {
  const live = isLive(run.status);
  const now = useNow(live ? 1000 : undefined);
  const start = Date.parse(run.startedAt ?? '');
  const end = live ? now : Date.parse(run.endedAt ?? '');
  const percentAt = (time: string | null) =>
    Math.min(100, Math.max(0, (((time ? Date.parse(time) : end) - start) / (end - start)) * 100));
  return (
    <Section title={t('workflows.timeline')} count={run.total} flush>
      <ol className="divide-y">
        {run.steps.map((step) => (
          <li
            key={step.index}
            className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1.5 px-4 py-2.5 text-xs md:grid-cols-[minmax(0,2fr)_7.5rem_minmax(0,3fr)_3.5rem_4.5rem]"
          >
            <div className="wrap-anywhere">
              <p className="text-sm font-medium">
                {step.locked ? <LockedBlock inline /> : stepName(step)}
              </p>
              <p className="text-muted">
                {dotted(agentsOf(step).join(', '), signalLine(step), failuresLine(step))}
              </p>
              <StepStandings step={step} />
            </div>
            <span>
              <StatusBadge status={shownStepStatus(step)} />
            </span>
            <span aria-hidden className="relative h-2 rounded-full bg-raised">
              {step.startedAt && end > start && (
                <span
                  className={clsx(
                    'absolute inset-y-0 min-w-1 rounded-full bg-current',
                    toneText[statusLooks[step.status].tone],
                  )}
                  style={{
                    left: `min(${percentAt(step.startedAt)}%, 100% - 0.25rem)`,
                    right: `${100 - percentAt(step.endedAt)}%`,
                  }}
                />
              )}
            </span>
            <span className="text-right text-muted tabular-nums">
              <Elapsed {...step} live={live && !step.endedAt} />
            </span>
            {step.canRetry && (
              <RetryButton
                run={run}
                step={step.index}
                size="sm"
                className="justify-self-start"
                aria-label={t('workflows.retry', { step: stepName(step) })}
              />
            )}
            {step.reason && (
              <p className="col-span-full wrap-anywhere text-muted">
                {step.reason === run.reason ? reasonLine(run) : step.reason}
              </p>
            )}
          </li>
        ))}
      </ol>
      <Pager
        page={run.stepPage}
        onOffset={(offset) => setOffset(offset, 'stepOffset')}
        labels={[t('workflows.earlier'), t('workflows.later')]}
      />
    </Section>
  );
}
