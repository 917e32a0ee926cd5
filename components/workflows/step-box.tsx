import clsx from 'clsx';
import { LockedBlock } from '@/components/ui/locked-block';
import { toneText, type Tone } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { PlannedStep, StepView } from '@/lib/contract/views/workflows';
import { failuresLine, shownStepStatus, signalLine, statusLooks } from './status';
import { agentsOf, StepStandings } from './step-agents';

export type DiagramStep = PlannedStep | StepView;

/** In the other states the last signal is old news, or hides the outcome. */
const SHOWS_SIGNAL = ['running', 'escalated', 'succeeded'];

const frames: Record<Tone, string> = {
  neutral: '',
  accent: 'border-accent/50',
  ok: 'border-ok/35',
  warn: 'border-warn/70 bg-warn/6',
  danger: 'border-danger/60 bg-danger/6',
  info: 'border-info/70 bg-info/6',
};

export function StepBox({ step, numbered }: { step: DiagramStep; numbered?: boolean }) {
  const live = 'status' in step ? step : null;
  const look = live && statusLooks[shownStepStatus(live)];
  const failures = live && failuresLine(live);
  // Until a run fills an input in, its name stands for it.
  const title = numbered ? step.title.replace(/\{\{\s*inputs\.([\w-]+)\s*\}\}/g, '‹$1›') : step.id;
  return (
    <div
      title={live?.reason ?? undefined}
      className={clsx(
        'flex h-full flex-col gap-0.5 rounded-md border px-2.5 py-2 text-xs',
        look && frames[look.tone],
      )}
    >
      {step.locked ? (
        <LockedBlock inline className="self-start" />
      ) : (
        <>
          <p title={title} className="line-clamp-2 font-medium wrap-anywhere">
            {numbered && <span className="mr-1.5 font-mono text-muted">{step.id}</span>}
            {title}
          </p>
          <p className="truncate font-mono text-[0.75rem] text-muted">
            {agentsOf(step).join(', ') || t('workflows.any-agent')}
          </p>
          <StepStandings step={step} />
        </>
      )}
      {look && (
        <p className={clsx('mt-auto flex items-center gap-1 pt-1', toneText[look.tone])}>
          <look.icon aria-hidden className="size-3 shrink-0" />
          {(SHOWS_SIGNAL.includes(live.status) && signalLine(live)) || look.label}
        </p>
      )}
      {failures && <p className="text-muted">{failures}</p>}
    </div>
  );
}
