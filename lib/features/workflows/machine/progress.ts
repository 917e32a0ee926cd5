import { guidanceOf } from '@/lib/brain/runs/guidance';
import { isFinished, openSteps, REVIEW_ROUNDS, type StepState } from '@/lib/brain/runs/run';
import { substitute, titleOf, valuesOf } from '@/lib/brain/workflows/definition';
import { ruleFor, simpleLadder } from '@/lib/brain/workflows/oversight';
import { joined, say, type Text } from '@/lib/contract/message';
import type { Draft } from './draft';

/** A step that a verdict keeps sending the run back to asks a person before going round again. */
const FREE_VISITS = 5;
const ITEM_LABELS = {
  goOn: say('workflows.skip-to-next-item'),
  retry: say('workflows.retry-item'),
};
/** An answer gives the English, whatever the language in which it was shown. */
export const ITEM_CHOICES = { goOn: String(ITEM_LABELS.goOn), retry: String(ITEM_LABELS.retry) };

/** A partial result always goes to review, so one that got past it was approved. */
export function isAccepted({ result }: StepState): boolean {
  return result?.status === 'ok' || result?.status === 'partial';
}

function ladderFor(draft: Draft, kind: string, { step }: StepState) {
  return ruleFor(draft.brain, kind, draft.run.definition.id, step);
}

function gateReason(draft: Draft, state: StepState, fresh: boolean): Text | undefined {
  if (state.step.external) return say('workflows.approval-irreversible');
  if (ladderFor(draft, 'authorization', state)) return say('workflows.approval-by-policy');
  if (fresh && state.step.gate === 'human') return say('workflows.approval-by-workflow');
  // Only a person sends a job round again.
  if (fresh && state.visits >= FREE_VISITS && !draft.run.definition.job)
    return say('workflows.step-loop-limit', { visits: state.visits });
  return undefined;
}

/** Offers a step to workers, behind its gate. An external step is gated again on every attempt. */
export function offer(draft: Draft, index: number, text: Text, fresh = false): void {
  const state = draft.step(index);
  const reason = gateReason(draft, state, fresh || state.status === 'gated');
  const move = { step: index, fresh: fresh || undefined };
  if (!reason) return void draft.note(text, { to: 'ready', ...move });
  const ladder = ladderFor(draft, 'authorization', state) ?? simpleLadder();
  const title = say('workflows.start', { title: titleOf(state.step) });
  draft.ask(
    { kind: 'authorization', about: 'start', title, ladder },
    { text: state.status === 'pending' ? reason : joined([text, reason]), to: 'gated', ...move },
  );
}

export function endRun(
  draft: Draft,
  phase: 'succeeded' | 'failed' | 'cancelled',
  text: Text,
  by?: string,
): void {
  draft.withdraw();
  for (const { index } of openSteps(draft.run)) {
    draft.move(index, 'cancelled', say('workflows.stopped-with-run'));
  }
  const count = guidanceOf(draft.run).filter(({ state }) => state !== 'read').length;
  const unread = count > 0 && say('workflows.guidance-undelivered', { count });
  draft.note(joined([text, unread]), { phase, by });
}

export function cancelRun(draft: Draft, by: string): void {
  endRun(draft, 'cancelled', say('workflows.cancelled-by', { id: by }), by);
}

function complete(draft: Draft): void {
  const { definition, counts, steps } = draft.run;
  const values = { ...valuesOf(draft.run), success_count: counts.succeeded, total: steps.length };
  const { onComplete } = definition;
  const text =
    onComplete === undefined
      ? say('workflows.succeeded-of-total', { succeeded: counts.succeeded, total: steps.length })
      : substitute(onComplete, values);
  endRun(draft, counts.failed > 0 && counts.succeeded === 0 ? 'failed' : 'succeeded', text);
}

/** Starts whatever may start now, and ends the run when nothing is left. */
export function advance(draft: Draft): void {
  const { run } = draft;
  if (run.phase !== 'active') return;
  const { fanOut, concurrency } = run.definition;
  // A chain's steps depend on each other, so only a fan-out runs several at once.
  const slots = fanOut ? concurrency : 1;
  const busy = () => run.open.size - (fanOut?.wait === false ? run.counts.escalated : 0);
  for (let index = 0; run.counts.pending > 0 && busy() < slots; index++) {
    if (run.steps[index]?.status === 'pending')
      offer(draft, index, say('workflows.ready-for-worker'), true);
  }
  if (run.open.size === 0) complete(draft);
}

export function fail(draft: Draft, index: number, text: Text): void {
  draft.move(index, 'failed', text);
  if (!isFinished(draft.run))
    endRun(draft, 'failed', say('workflows.step-failed', { id: draft.step(index).step.id, text }));
}

function jump(draft: Draft, from: number, to: number, why: Text): void {
  const type = to > from ? 'status' : 'decision';
  const passed = draft.run.steps.slice(...(to > from ? [from + 1, to] : [to, from + 1]));
  for (const { index } of passed)
    draft.emit({ type, step: index, to: to > from ? 'skipped' : 'pending', text: why });
}

/** A verdict can send a failed step's run back, but cannot carry it forward. */
function verdictTarget(draft: Draft, state: StepState): number | undefined {
  const { index, step, result } = state;
  const id = result?.verdict === undefined ? undefined : step.onVerdict?.[result.verdict];
  if (id === undefined) return undefined;
  const target = draft.run.steps.findIndex((state) => state.step.id === id);
  return target <= index || isAccepted(state) ? target : undefined;
}

/** Where the workflow says that a step's result leads, once nobody has to look at it any more. */
export function conclude(draft: Draft, index: number, cause: Text): void {
  const state = draft.step(index);
  const { step, result } = state;
  const { fanOut } = draft.run.definition;
  const target = verdictTarget(draft, state);
  const good = isAccepted(state) || target !== undefined;
  const outcome =
    fanOut?.onReturn[good ? 'success' : result?.status === 'error' ? 'error' : 'fail'];

  if (fanOut && outcome === 'escalate') {
    const questions = [
      {
        id: 'choice',
        text: say('workflows.what-should-happen'),
        options: Object.values(ITEM_CHOICES),
        labels: Object.values(ITEM_LABELS),
        required: false,
      },
    ];
    const ladder = ladderFor(draft, 'clarification', state) ?? simpleLadder([], fanOut.waitSeconds);
    const addressed =
      fanOut.notify.length > 0 && say('workflows.for', { notify: fanOut.notify.join(', ') });
    return draft.ask(
      {
        kind: 'clarification',
        about: 'item',
        title: say('workflows.item-ended', { title: titleOf(step), good }),
        questions,
        ladder,
      },
      { step: index, to: 'escalated', text: joined([cause, addressed]) },
    );
  }
  if (!good && outcome !== 'next') return fail(draft, index, cause);
  draft.move(index, good ? 'succeeded' : 'failed', good ? say('workflows.done') : cause);

  if (target !== undefined) {
    const why = say('workflows.verdict-given', { id: step.id, verdict: result?.verdict });
    jump(draft, index, target, why);
  } else if (step.gate === 'never' || outcome === 'stop') {
    for (const rest of draft.run.steps.filter(({ status }) => status === 'pending')) {
      draft.move(rest.index, 'skipped', say('workflows.stopped-after-step', { id: step.id }));
    }
  }
  advance(draft);
}

/** After the event that records a step's result: a retry, a review, or its conclusion. `doubt` forces a review. */
export function afterResult(
  draft: Draft,
  index: number,
  cause: Text,
  subject?: number,
  doubt?: Text,
): void {
  const state = draft.step(index);
  const { step, result, failures, rounds } = state;
  if (!isAccepted(state) && verdictTarget(draft, state) === undefined) {
    const retries = step.retries ?? 0;
    return failures <= retries
      ? offer(draft, index, say('workflows.retry-of', { failures, retries }))
      : conclude(draft, index, cause);
  }
  const rule = ladderFor(draft, 'review', state);
  const isPartial = result?.status === 'partial';
  if (!step.review && !rule && !isPartial && !doubt) return conclude(draft, index, cause);
  const escalated = rounds >= REVIEW_ROUNDS;
  const ladder = escalated ? simpleLadder(['owner']) : (rule ?? simpleLadder());
  const text = escalated
    ? say('workflows.review-rounds-exhausted', { reviewRounds: REVIEW_ROUNDS })
    : isPartial
      ? say('workflows.partial-needs-review')
      : say('workflows.review-required');
  draft.ask(
    {
      kind: 'review',
      about: 'result',
      // A job's name is its step's title, and stands beside this one wherever it shows.
      title: draft.run.definition.job
        ? say('jobs.review-title')
        : say('workflows.review', { title: titleOf(step) }),
      ladder,
      round: rounds + 1,
      subject,
    },
    { step: index, to: 'review', text: doubt ?? text },
    escalated ? 'ESCALATED' : 'PENDING',
  );
}
