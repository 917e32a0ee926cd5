import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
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
export function describeGuidance(run: Run, index: number | undefined): Text {
  if (isFinished(run)) throw new Refusal('invalid', say('workflows.run-finished-guidance-would'));
  const state = index === undefined ? undefined : stepAt(run, index);
  if (!state || !hasEnded(state)) return say('workflows.gave-guidance-to', { id: run.id });
  if (mayRunAgain(run, state)) return say('workflows.step-ended-guidance-kept');
  throw new Refusal('invalid', say('workflows.step-ended-guidance-would'));
}
