import { sumOf } from '@/lib/base/lists';
import { commandLine } from '@/lib/base/shell-quoting';
import type { Brain } from '@/lib/brain/brain';
import { foldersKeptFor, keptFoldersOf } from '@/lib/brain/runs/kept-folders';
import { branchPlaceOf } from '@/lib/brain/runs/place';
import type { Run } from '@/lib/brain/runs/run';
import { fieldsOf, unfinishedRunsOf } from '@/lib/brain/runs/runs';
import type { Translatable } from '@/lib/contract/message';
import { NO_BRANCH, type RunBranch } from '@/lib/contract/work';
import type { View } from '../feature';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';

/** A person turned a step's result down, and the step has not succeeded since. */
function isRejected(brain: Brain, run: Run): boolean {
  return run.events.some((event) => {
    const question = event.type === 'decision' && run.interactions.get(event.interaction?.id ?? '');
    if (!question || (question.about !== 'result' && question.about !== 'item')) return false;
    const hasSucceeded = run.steps[event.step ?? -1]?.status === 'succeeded';
    return !hasSucceeded && fieldsOf(brain, run, event).decision === 'reject';
  });
}

function standingOf(brain: Brain, run: Run): Partial<RunBranch> {
  const place = branchPlaceOf(brain, run);
  if (!place) return {};
  const tip = brain.runWork.tip(place);
  if (!tip)
    return run.landed
      ? { branchState: 'merged', commit: run.landed.work }
      : { branchState: 'gone' };
  const state = tip.state === 'open' && isRejected(brain, run) ? 'rejected' : tip.state;
  const merge = commandLine('git', '-C', place.repository, 'merge', place.branch);
  return { commit: tip.commit, branchState: state, mergeCommand: state === 'open' ? merge : null };
}

export function seenBranch({ brain, viewer }: Reader, run: Run): Translatable<RunBranch> {
  const branch = run.branch?.name ?? null;
  if (!seesSessions(viewer))
    return { ...NO_BRANCH, branch: viewer.role === 'fork' ? null : branch };
  const whole = wholeOf(brain);
  const commits = whole.runWork.commits(run.id);
  const leftOut = new Map(commits.flatMap((work) => work.leftOut).map((file) => [file.path, file]));
  return {
    ...NO_BRANCH,
    branch,
    ...standingOf(whole, run),
    leftOut: [...leftOut.values()],
    otherBranches: [...new Set(commits.flatMap((work) => work.otherBranches))],
    keptFolders: foldersKeptFor(whole, run),
  };
}

export const keptFoldersView: View<'kept-folders'> = ({ brain, viewer }) => {
  const isRunner = viewer.principal.kind === 'runner';
  if (!isRunner && !seesSessions(viewer)) return { folders: [], bytes: 0 };
  const whole = wholeOf(brain);
  const folders = keptFoldersOf(whole);
  return {
    folders,
    bytes: sumOf(folders, ({ bytes }) => bytes),
    unfinished: isRunner ? unfinishedRunsOf(whole).map(({ id }) => id) : undefined,
  };
};
