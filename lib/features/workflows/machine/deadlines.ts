import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { Plan } from '@/lib/brain/plan';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import {
  openInteractions,
  openSteps,
  type Interaction,
  type Run,
  type StepState,
} from '@/lib/brain/runs/run';
import { lastTokenOf } from '@/lib/brain/runs/runs';
import { say, type Text } from '@/lib/contract/message';
import { deadlineOf, Draft } from './draft';
import { afterResult, fail, offer } from './progress';

/** A task that this many workers abandon is not going to be done. */
const MAX_EXPIRIES = 10;

function expireLease(draft: Draft, { index, step, lease, expiries }: StepState): void {
  const timedOut = lease?.limit !== undefined && lease.until >= lease.limit;
  const text = timedOut
    ? say('workflows.step-timed-out', { timeoutSeconds: step.timeoutSeconds })
    : say('workflows.lease-expired', { agent: lease?.agent });
  const givenUp = timedOut || expiries + 1 >= MAX_EXPIRIES;
  draft.emit({
    type: 'lease_expired',
    step: index,
    text,
    result: givenUp ? { status: 'error' } : undefined,
  });
  if (givenUp) afterResult(draft, index, text);
  else offer(draft, index, say('workflows.ready-for-other-worker'));
}

function expireQuestion(draft: Draft, { id, step, ladder, level }: Interaction): void {
  const next = ladder.levels[level + 1];
  function record(
    text: Text,
    move: Pick<Interaction, 'status' | 'level' | 'deadline'>,
    phase?: 'paused',
  ): void {
    draft.emit({ type: 'question', step, text, phase, interaction: { id, ...move } });
  }
  if (next) {
    const text =
      next.approvers.length > 0
        ? say('workflows.timeout-escalated-to', { approvers: next.approvers.join(', ') })
        : say('workflows.timeout-escalated');
    const deadline = deadlineOf(ladder, level + 1, draft.at);
    record(text, { status: 'ESCALATED', level: level + 1, deadline });
  } else if (ladder.exhausted === 'suspend') {
    const phase = draft.run.phase === 'active' ? 'paused' : undefined;
    record(say('workflows.timeout-paused'), { status: 'ESCALATED', level }, phase);
  } else {
    const text = say('workflows.question-timed-out');
    record(text, { status: 'EXPIRED', level });
    if (step !== undefined) fail(draft, step, text);
  }
}

function nextDue(run: Run): { at: number; apply(draft: Draft): void } | undefined {
  // A step's clock stands still while it waits for a permission.
  const waiting = new Set(openInteractions(run).map(({ permission, step }) => permission && step));
  const leases = openSteps(run).flatMap((state) =>
    state.status === 'running' && state.lease && !waiting.has(state.index)
      ? [{ at: state.lease.until, apply: (draft: Draft) => expireLease(draft, state) }]
      : [],
  );
  const questions = openInteractions(run).flatMap((question) =>
    question.deadline === undefined
      ? []
      : [{ at: question.deadline, apply: (draft: Draft) => expireQuestion(draft, question) }],
  );
  return [...leases, ...questions].sort((a, b) => a.at - b.at)[0];
}

export const nextDeadlineOf = derive((brain) =>
  ownRunsOf(brain).reduce(
    (soonest, run) => Math.min(soonest, nextDue(run)?.at ?? Infinity),
    Infinity,
  ),
);

/** All that has fallen due, in order. Deadlines are in the logs, so they need no timer to survive. */
export function planRunDeadlines(brain: Brain): Plan[] {
  const now = brain.now();
  if (nextDeadlineOf(brain) > now) return [];
  const tokens = { last: lastTokenOf(brain) };
  return ownRunsOf(brain)
    .filter((run) => (nextDue(run)?.at ?? Infinity) <= now)
    .map((run) => {
      const draft = new Draft(brain, run, { tokens });
      for (let due = nextDue(run); due && due.at <= now; due = nextDue(draft.run)) {
        draft.at = due.at;
        due.apply(draft);
      }
      return draft.toPlan(say('workflows.deadlines-applied', { id: run.id }));
    });
}
