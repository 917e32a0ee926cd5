import type { Planner } from '@/lib/access/feature';
import { mayTakeOver } from '@/lib/access/records/run-rights';
import { requireRun } from '@/lib/access/view';
import type { WriteContext } from '@/lib/access/viewer';
import { warn } from '@/lib/brain/plan';
import { holdOf, holdRefusal } from '@/lib/brain/runs/hold';
import { isFinished, openSteps, type Run } from '@/lib/brain/runs/run';
import { say } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { Draft } from '../machine/draft';
import { cancelRun, offer } from '../machine/progress';

/** A draft of a run of another copy, in which the run has become this copy's. */
export function takeOver({ brain, viewer }: WriteContext, run: Run): Draft {
  if (!mayTakeOver(viewer)) throw forbidden('workflows.takeover-owner-only');
  const draft = new Draft(brain, run, { unchecked: true });
  draft.note(say('workflows.taken-over-elsewhere', { id: viewer.id }), {
    by: viewer.id,
    copy: brain.copy.id,
  });
  return draft;
}

export const planTakeOver: Planner<'run.takeover'> = (context, action) => {
  const { brain } = context;
  const run = requireRun(brain, action.run);
  if (isFinished(run)) throw invalid('workflows.takeover-refused-finished');
  const hold = holdOf(brain, run);
  if (!hold) throw invalid('workflows.takeover-refused-own');
  if (hold !== 'elsewhere') throw holdRefusal(hold, run.id);

  const draft = takeOver(context, run);
  if (action.cancel) {
    cancelRun(draft, context.viewer.id);
    return draft.toPlan(say('workflows.takeover-cancelled', { id: run.id }));
  }
  for (const { index, status } of openSteps(run)) {
    if (status === 'running') offer(draft, index, say('workflows.worker-left-behind'));
  }
  const effects = [warn(say('workflows.takeover-warning'))];
  return draft.toPlan(say('workflows.took-over', { id: run.id }), { effects });
};
