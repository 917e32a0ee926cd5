import { Refusal } from '@/lib/contract/errors';
import { hasEnded, isFinished, stepAt, type Run, type StepState } from './run';

/** A failed step can be retried, and a later step's verdict can send the run back over any other. */
function mayRunAgain({ steps }: Run, { index, status }: StepState): boolean {
  if (status === 'failed') return true;
  const upToHere = new Set(steps.slice(0, index + 1).map(({ step }) => step.id));
  return steps
    .slice(index)
    .some(({ step }) => Object.values(step.onVerdict ?? {}).some((id) => upToHere.has(id)));
}

/** What guidance to a run, or to one of its steps, comes to. It is refused if nobody could read it. */
export function describeGuidance(run: Run, index: number | undefined): string {
  if (isFinished(run))
    throw new Refusal('invalid', 'The run has finished, so guidance would reach nobody.');
  const state = index === undefined ? undefined : stepAt(run, index);
  if (!state || !hasEnded(state)) return `Gave guidance to ${run.id}`;
  if (mayRunAgain(run, state))
    return 'This step has ended. The guidance is kept in case it runs again';
  throw new Refusal(
    'invalid',
    'This step has ended, so guidance would reach nobody. Give it to a later step, or to the whole run.',
  );
}
