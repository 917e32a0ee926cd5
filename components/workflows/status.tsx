import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleX,
  Eye,
  FlaskConical,
  Hand,
  Hourglass,
  ShieldCheck,
  SkipForward,
  TriangleAlert,
} from 'lucide-react';
import { LookBadge } from '@/components/ui/badge';
import { formatMoment } from '@/components/ui/format-day';
import type { Look } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { RunStatus, RunSummary, StepStatus, StepView } from '@/lib/contract/views/workflows';

type Status = RunStatus | StepStatus | 'partial' | 'rejected' | 'switchedOff';

export const statusLooks: Record<Status, Required<Look>> = {
  pending: { label: t('workflows.not-started'), tone: 'neutral', icon: CircleDashed },
  gated: { label: t('workflows.needs-approval'), tone: 'warn', icon: ShieldCheck },
  ready: { label: t('workflows.needs-a-worker'), tone: 'accent', icon: Hourglass },
  switchedOff: { label: t('workflows.step-switched-off'), tone: 'warn', icon: CirclePause },
  running: { label: t('workflows.running'), tone: 'info', icon: CircleDot },
  waiting: { label: t('workflows.waiting'), tone: 'warn', icon: Hourglass },
  escalated: { label: t('workflows.escalated'), tone: 'warn', icon: Hand },
  checking: { label: t('workflows.step-checking'), tone: 'info', icon: FlaskConical },
  review: { label: t('workflows.in-review'), tone: 'warn', icon: Eye },
  paused: { label: t('workflows.paused'), tone: 'neutral', icon: CirclePause },
  succeeded: { label: t('workflows.succeeded'), tone: 'ok', icon: CircleCheck },
  partial: { label: t('workflows.partial'), tone: 'warn', icon: TriangleAlert },
  failed: { label: t('workflows.failed'), tone: 'danger', icon: CircleX },
  rejected: { label: t('workflows.rejected'), tone: 'neutral', icon: Ban },
  skipped: { label: t('workflows.skipped'), tone: 'neutral', icon: SkipForward },
  cancelled: { label: t('workflows.cancelled'), tone: 'neutral', icon: Ban },
};

export const isLive = (status: RunStatus) => ['running', 'waiting', 'paused'].includes(status);

export function shownStatus({
  status,
  partial,
  rejected,
}: Pick<RunSummary, 'status' | 'partial' | 'rejected'>): Status {
  if (rejected) return 'rejected';
  return partial ? 'partial' : status;
}

export function shownStepStatus(step: { status: StepStatus; needsSwitch?: boolean }): Status {
  return step.needsSwitch ? 'switchedOff' : step.status;
}

/** A step that failed has ended, but is not counted as done. */
export function progressLine({ done, failed, total, rejected }: RunSummary): string {
  if (rejected) return t('workflows.of', { done: done - failed, total });
  return failed > 0
    ? t('workflows.of-done-failed', { done: done - failed, total, failed })
    : t('workflows.of', { done, total });
}

/** Why a run waits or how it ended. The engine gives the end of a wait in its own time zone. */
export function reasonLine({ reason, waitsUntil, waitCause }: RunSummary): string | null {
  if (!waitsUntil) return reason;
  const until = formatMoment(waitsUntil, 'h23');
  return t('workflows.waits-until', { cause: waitCause ?? 'limit', until });
}

const signalWords: Record<string, string> = {
  SPAWN: t('workflows.given-to-worker'),
  CHECKPOINT: t('workflows.reported-progress'),
  HANDOFF: t('workflows.handed-over'),
  RETURN: t('workflows.returned-a-result'),
  ERROR: t('workflows.reported-an-error'),
  ESCALATE: t('workflows.asked-a-question'),
  BLOCKED_ON: t('workflows.asked-for-help'),
};

/** Where the exchange with a step's worker stands. */
export function signalLine({ status, signal }: StepView): string | null {
  if (!signal || status === 'pending') return null;
  // Another program's record may name a signal of its own.
  return Object.hasOwn(signalWords, signal) ? (signalWords[signal] ?? null) : signal;
}

/** Going on after an answer or a review is an attempt too, but no failure. */
export function failuresLine({ attempts, failures }: StepView): string | null {
  return attempts > 1 && failures > 0 ? t('workflows.failed-attempts', { failures }) : null;
}

export function StatusBadge({ status }: { status: Status }) {
  return <LookBadge look={statusLooks[status]} />;
}
