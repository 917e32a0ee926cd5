import type { Planner } from '@/lib/access/feature';
import { requireRun } from '@/lib/access/view';
import { NO_CHANGE, type Plan } from '@/lib/brain/plan';
import { finalReviewOf, mergeElsewhereOf } from '@/lib/brain/runs/proof';
import { openSteps } from '@/lib/brain/runs/run';
import { say } from '@/lib/contract/message';
import type { Landed } from '@/lib/contract/proof';
import { afterCheck, recordCheck } from '@/lib/features/workflows/machine/checking';
import { Draft } from '@/lib/features/workflows/machine/draft';
import { approve } from '@/lib/features/workflows/steering/answer';
import { todoEdits } from './given-todo';
import { lastStepOf, recordObstacle } from './obstacles';

/** The to-do changes in the same write as the log, so a crash leaves both or neither. */
function recordLanding(draft: Draft, landed: Landed & { work: string; revertedBy?: string }): Plan {
  const { branch, revertedBy, elsewhere = false } = landed;
  const commit = (revertedBy ?? landed.commit).slice(0, 7);
  const text = revertedBy
    ? say('jobs.reverted', { branch, commit })
    : say('jobs.landed', { branch, commit, elsewhere });
  draft.note(text, { step: lastStepOf(draft), landed });
  const plan = draft.toPlan(text);
  return {
    ...plan,
    edits: [...(plan.edits ?? []), ...todoEdits(draft.brain, draft.run, !revertedBy)],
  };
}

function noticeMerge(draft: Draft): Plan {
  const { brain, run } = draft;
  const merge = mergeElsewhereOf(brain, run);
  if (!merge) return NO_CHANGE;
  const review = finalReviewOf(run);
  if (review) approve(draft, review, 'runner');
  return recordLanding(draft, merge);
}

export const planReport: Planner<'run.report'> = ({ brain }, action) => {
  const run = requireRun(brain, action.run);
  const draft = new Draft(brain, run);
  if (action.kind === 'notice') return noticeMerge(draft);
  const { chore } = run;
  if (chore?.seq !== action.seq) return NO_CHANGE;
  const { check, landed, pushed, reverted, obstacle } = action.outcome;
  const waiting = openSteps(run).find(({ status }) => status === 'checking');
  const step = waiting?.index ?? lastStepOf(draft);
  const done = say('jobs.chore-ended', { kind: chore.kind });
  draft.note(done, { step, chore: null });
  if (check) recordCheck(draft, step, check);
  if (obstacle) recordObstacle(draft, obstacle, chore.target);
  if (waiting) afterCheck(draft, step, check, obstacle && say('jobs.check-not-run'));
  if (pushed) draft.note(say('jobs.pushed', { remote: pushed.remote }), { step, pushed });
  if (landed && chore.commit) return recordLanding(draft, { ...landed, work: chore.commit });
  if (reverted && run.landed) return recordLanding(draft, { ...run.landed, revertedBy: reverted });
  return draft.toPlan(done);
};
