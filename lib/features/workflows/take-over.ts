import type { Viewer, WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';
import { Draft } from './draft';
import { holdOf, holdRefusal } from './hold';
import { endRun, offer } from './progress';
import { isFinished, openSteps, type Run } from './run';
import { requireRun } from './runs';

/** Another copy's log may say that the executor is allowed, which is not a fork's to accept. */
export function mayTakeOver({ role, ownBrain, human, principal }: Viewer): boolean {
  return human && !principal.readOnly && (role === 'owner' || ownBrain);
}

/** A draft of a run of another copy, in which the run has become this copy's. */
export function takeOver({ brain, viewer }: WriteContext, run: Run): Draft {
  if (!mayTakeOver(viewer))
    throw new Refusal('forbidden', 'Only the owner can take over a run of another copy.');
  const draft = new Draft(brain, run, { unchecked: true });
  draft.emit({
    type: 'status',
    by: viewer.id,
    copy: brain.copy.id,
    text: `Taken over by ${viewer.id}, in another copy of the brain.`,
  });
  return draft;
}

export function planTakeOver(context: WriteContext, action: ActionOf<'run.takeover'>): Plan {
  const { brain, viewer } = context;
  const run = requireRun(brain, action.run);
  if (isFinished(run))
    throw new Refusal('invalid', 'The run has finished, so there is nothing to take over.');
  const hold = holdOf(brain, run);
  if (!hold) throw new Refusal('invalid', 'This run belongs to this copy of the brain already.');
  if (hold !== 'elsewhere') throw holdRefusal(hold, run.id);

  const draft = takeOver(context, run);
  if (action.cancel) {
    endRun(draft, 'cancelled', `Cancelled by ${viewer.id}.`, viewer.id);
    return draft.toPlan(`Took over and cancelled ${run.id}`);
  }
  for (const { index, status } of openSteps(run)) {
    if (status === 'running') offer(draft, index, 'Its worker was left with the other copy.');
  }
  const text =
    'The run goes on here from what its log says. If the other copy is still at work on it, or got further than this log, steps are done twice: stop it there and sync first.';
  return { ...draft.toPlan(`Took over ${run.id}`), effects: [{ tone: 'warn', text }] };
}
