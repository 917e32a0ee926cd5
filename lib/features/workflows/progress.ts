import { substitute, valuesOf } from './definition';
import type { Draft } from './draft';
import { ruleFor, simpleLadder } from './oversight';
import { isFinished, openSteps, type StepState } from './run';

/** A step that a verdict keeps sending the run back to asks a person before going round again. */
const FREE_VISITS = 5;
export const REVIEW_ROUNDS = 3;
export const ITEM_CHOICES = { goOn: 'Go on to the next item', retry: 'Try this item again' };

function ladderFor(draft: Draft, kind: string, { step }: StepState) {
  return ruleFor(draft.brain, kind, draft.run.definition.id, step);
}

function gateReason(draft: Draft, state: StepState, fresh: boolean): string | undefined {
  if (state.step.external)
    return 'This step is external or irreversible, so it always waits for a person.';
  if (ladderFor(draft, 'authorization', state)) return 'The authorization policy covers this step.';
  if (fresh && state.step.gate === 'human')
    return 'The workflow asks a person to confirm before this step.';
  if (fresh && state.visits >= FREE_VISITS)
    return `The run has come back to this step ${state.visits} times.`;
  return undefined;
}

/** Offers a step to workers, behind its gate. An external step is gated again on every attempt. */
export function offer(draft: Draft, index: number, text: string, fresh = false): void {
  const state = draft.step(index);
  const reason = gateReason(draft, state, fresh || state.status === 'gated');
  const move = { step: index, fresh: fresh || undefined };
  if (!reason) return void draft.emit({ type: 'status', text, to: 'ready', ...move });
  const ladder = ladderFor(draft, 'authorization', state) ?? simpleLadder();
  const title = `Start "${state.step.title}"?`;
  draft.ask(
    { kind: 'authorization', about: 'start', title, questions: [], ladder },
    {
      type: 'question',
      text: state.status === 'pending' ? reason : `${text} ${reason}`,
      to: 'gated',
      ...move,
    },
  );
}

export function endRun(
  draft: Draft,
  phase: 'succeeded' | 'failed' | 'cancelled',
  text: string,
  by?: string,
): void {
  draft.withdraw();
  for (const { index } of openSteps(draft.run)) {
    draft.emit({ type: 'status', step: index, to: 'cancelled', text: 'Stopped with the run.' });
  }
  draft.emit({ type: 'status', phase, text, by });
}

function complete(draft: Draft): void {
  const { definition, counts, steps } = draft.run;
  const values = { ...valuesOf(draft.run), success_count: counts.succeeded, total: steps.length };
  const text = substitute(
    definition.onComplete ?? '{{success_count}} of {{total}} succeeded.',
    values,
  );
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
    if (run.steps[index]?.status === 'pending') offer(draft, index, 'Ready for a worker.', true);
  }
  if (run.open.size === 0) complete(draft);
}

export function fail(draft: Draft, index: number, text: string): void {
  draft.emit({ type: 'status', step: index, to: 'failed', text });
  if (!isFinished(draft.run))
    endRun(draft, 'failed', `Step ${draft.step(index).step.id} failed: ${text}`);
}

function jump(draft: Draft, from: number, to: number, why: string): void {
  const type = to > from ? 'status' : 'decision';
  const passed = draft.run.steps.slice(...(to > from ? [from + 1, to] : [to, from + 1]));
  for (const { index } of passed)
    draft.emit({ type, step: index, to: to > from ? 'skipped' : 'pending', text: why });
}

/** A verdict can send a failed step's run back, but cannot carry it forward. */
function verdictTarget(draft: Draft, { index, step, result }: StepState): number | undefined {
  const id = result?.verdict === undefined ? undefined : step.onVerdict?.[result.verdict];
  if (id === undefined) return undefined;
  const target = draft.run.steps.findIndex((state) => state.step.id === id);
  return target <= index || result?.status === 'ok' ? target : undefined;
}

/** Where the workflow says that a step's result leads, once nobody has to look at it any more. */
export function conclude(draft: Draft, index: number, cause: string): void {
  const state = draft.step(index);
  const { step, result } = state;
  const { fanOut } = draft.run.definition;
  const target = verdictTarget(draft, state);
  const good = result?.status === 'ok' || target !== undefined;
  const outcome =
    fanOut?.onReturn[good ? 'success' : result?.status === 'error' ? 'error' : 'fail'];

  if (fanOut && outcome === 'escalate') {
    const questions = [
      {
        id: 'choice',
        text: 'What should happen?',
        options: Object.values(ITEM_CHOICES),
        required: false,
      },
    ];
    const ladder = ladderFor(draft, 'clarification', state) ?? simpleLadder([], fanOut.waitSeconds);
    const addressed = fanOut.notify.length > 0 ? ` For: ${fanOut.notify.join(', ')}.` : '';
    return draft.ask(
      {
        kind: 'clarification',
        about: 'item',
        title: `"${step.title}" ${good ? 'is done' : 'failed'}`,
        questions,
        ladder,
      },
      { type: 'question', step: index, to: 'escalated', text: cause + addressed },
    );
  }
  if (!good && outcome !== 'next') return fail(draft, index, cause);
  draft.emit({
    type: 'status',
    step: index,
    to: good ? 'succeeded' : 'failed',
    text: good ? 'Done.' : cause,
  });

  if (target !== undefined) {
    jump(draft, index, target, `Step ${step.id} gave the verdict ${result?.verdict}.`);
  } else if (step.gate === 'never' || outcome === 'stop') {
    for (const rest of draft.run.steps.filter(({ status }) => status === 'pending')) {
      draft.emit({
        type: 'status',
        step: rest.index,
        to: 'skipped',
        text: `The workflow stops after step ${step.id}.`,
      });
    }
  }
  advance(draft);
}

/** After the event that records a step's result: a retry, a review, or its conclusion. */
export function settle(draft: Draft, index: number, cause: string, subject?: number): void {
  const state = draft.step(index);
  const { step, result, failures, rounds } = state;
  if (result?.status !== 'ok' && verdictTarget(draft, state) === undefined) {
    const retries = step.retries ?? 0;
    return failures <= retries
      ? offer(draft, index, `Retry ${failures} of ${retries}.`)
      : conclude(draft, index, cause);
  }
  const rule = ladderFor(draft, 'review', state);
  if (!step.review && !rule) return conclude(draft, index, cause);
  const escalated = rounds >= REVIEW_ROUNDS;
  const ladder = escalated ? simpleLadder(['owner']) : (rule ?? simpleLadder());
  const text = escalated
    ? `${REVIEW_ROUNDS} rounds did not settle it, so the owner decides.`
    : 'The result needs a review.';
  draft.ask(
    {
      kind: 'review',
      about: 'result',
      title: `Review "${step.title}"`,
      questions: [],
      ladder,
      round: rounds + 1,
      subject,
    },
    { type: 'question', step: index, to: 'review', text },
    escalated ? 'ESCALATED' : 'PENDING',
  );
}
