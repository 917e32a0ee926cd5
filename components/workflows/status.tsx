import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleX,
  Eye,
  Hand,
  Hourglass,
  ShieldCheck,
  SkipForward,
  TriangleAlert,
} from 'lucide-react';
import { LookBadge } from '@/components/ui/badge';
import { countOf } from '@/components/ui/figures';
import type { Look } from '@/components/ui/tone';
import type { RunStatus, RunSummary, StepStatus, StepView } from '@/lib/contract/views/workflows';

type Status = RunStatus | StepStatus | 'partial';

export const statusLooks: Record<Status, Required<Look>> = {
  pending: { label: 'Not started', tone: 'neutral', icon: CircleDashed },
  gated: { label: 'Needs approval', tone: 'warn', icon: ShieldCheck },
  ready: { label: 'Needs a worker', tone: 'accent', icon: Hourglass },
  running: { label: 'Running', tone: 'info', icon: CircleDot },
  waiting: { label: 'Waiting', tone: 'warn', icon: Hourglass },
  escalated: { label: 'Escalated', tone: 'warn', icon: Hand },
  review: { label: 'In review', tone: 'warn', icon: Eye },
  paused: { label: 'Paused', tone: 'neutral', icon: CirclePause },
  succeeded: { label: 'Succeeded', tone: 'ok', icon: CircleCheck },
  partial: { label: 'Partial', tone: 'warn', icon: TriangleAlert },
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  skipped: { label: 'Skipped', tone: 'neutral', icon: SkipForward },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: Ban },
};

export const isLive = (status: RunStatus) => ['running', 'waiting', 'paused'].includes(status);

export function shownStatus({ status, partial }: Pick<RunSummary, 'status' | 'partial'>): Status {
  return partial ? 'partial' : status;
}

/** A step that failed has ended, but is not counted as done. */
export function progressLine({ done, failed, total }: RunSummary): string {
  return failed > 0 ? `${done - failed} of ${total} done, ${failed} failed` : `${done} of ${total}`;
}

const signalWords: Record<string, string> = {
  SPAWN: 'Given to a worker',
  CHECKPOINT: 'Reported progress',
  HANDOFF: 'Handed over',
  RETURN: 'Returned a result',
  ERROR: 'Reported an error',
  ESCALATE: 'Asked a question',
  BLOCKED_ON: 'Asked for help',
};

/** Where the exchange with a step's worker stands. */
export function signalLine({ status, signal }: StepView): string | null {
  if (!signal || status === 'pending') return null;
  // Another program's record may name a signal of its own.
  return Object.hasOwn(signalWords, signal) ? (signalWords[signal] ?? null) : signal;
}

/** Going on after an answer or a review is an attempt too, but no failure. */
export function failuresLine({ attempts, failures }: StepView): string | null {
  return attempts > 1 && failures > 0 ? countOf(failures, 'failed attempt') : null;
}

export function StatusBadge({ status }: { status: Status }) {
  return <LookBadge look={statusLooks[status]} />;
}
