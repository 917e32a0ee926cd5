import type { Planner } from '@/lib/access/feature';
import { requireRun } from '@/lib/access/view';
import { branchPlaceOf } from '@/lib/brain/runs/place';
import { runOwning } from '@/lib/brain/runs/runs';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { fenced } from '../machine/fencing';

export const planBranch: Planner<'task.branch'> = (context, action) => {
  return fenced(context, action, 'branch', (draft, { index }) => {
    if (draft.run.project === undefined) throw invalid('workflows.no-branch-without-project');
    const from = action.from ?? draft.run.branch?.from;
    const branch = { name: action.branch, base: action.base, from };
    draft.note(say('workflows.works-on', { name: branch.name }), { step: index, branch });
    return draft.toPlan(say('workflows.branch-recorded'));
  });
};

/** It needs no lease: a cancelled attempt's work is committed too. */
export const planCommit: Planner<'run.commit'> = ({ brain }, { run, token, work }) => {
  const place = branchPlaceOf(brain, requireRun(brain, run));
  if (!place) throw invalid('workflows.no-branch-without-project');
  return {
    summary: say('branch.commit-recorded'),
    work: { type: 'commit', run, token, place, work },
  };
};

export const planShow: Planner<'task.show'> = ({ brain, viewer }, { task, token, output }) => {
  const run = runOwning(brain, task);
  // A worker's last words come after its lease has gone, when its run is cancelled.
  if (!run?.events.some(({ lease }) => lease?.token === token && lease.holder === viewer.id))
    throw new Refusal('stale_token', say('workflows.output-refused-lease-lost'));
  return {
    summary: say('workflows.output-shown'),
    host: { output: { run: run.id, token, output } },
  };
};
