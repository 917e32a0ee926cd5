import type { JobState } from '@/lib/contract/views/jobs';
import type { Brain } from '../brain';
import { derive } from '../derive';
import { rulesOf } from '../host';
import { holdOf } from './hold';
import { branchPlaceOf } from './place';
import { openInteractions, type Interaction, type Run } from './run';
import { runsWhere } from './runs';
import { statusOf } from './status';

/** Older work that nobody landed was left on purpose, and its branches are no longer followed. */
const MOST_FOLLOWED = 200;

export const checkCommandOf = (brain: Brain, run: Run) =>
  rulesOf(brain.host(), run.project)?.check ?? undefined;

/** The last check that Cosmos ran on a commit. */
export function checkAt(run: Run, commit: string | undefined) {
  return run.events.findLast(({ checked }) => checked && checked.commit === commit);
}

export function standingOfCheck(brain: Brain, run: Run, commit: string | undefined) {
  const { checked } = checkAt(run, commit) ?? {};
  if (!checkCommandOf(brain, run)) return 'unchecked';
  return !checked ? 'stale' : checked.passed ? 'passed' : 'failed';
}

/** The review whose approval ends the run. */
export function finalReviewOf(run: Run): Interaction | undefined {
  if (run.phase !== 'active' || run.counts.pending > 0 || run.open.size > 1) return undefined;
  return openInteractions(run).find(({ about }) => about === 'result');
}

/** It ended well on a branch that Cosmos could land. Earlier releases noted no `from`. */
export function isUnlanded({ phase, branch, landed, definition }: Run): boolean {
  return phase === 'succeeded' && !!branch && !!(branch.from ?? definition.job) && !landed;
}

export function lastPushOf(run: Run) {
  return run.events.findLast(({ pushed, landed }) => pushed ?? landed === null)?.pushed;
}

/** The finished runs of this copy that have a chore, or work that has not landed. Newest first. */
export const runsToFinishOf = derive((brain) =>
  runsWhere(
    brain,
    'toFinish > 0 ORDER BY toFinish DESC, startedAt DESC LIMIT ?',
    MOST_FOLLOWED,
  ).filter((run) => branchPlaceOf(brain, run) && !holdOf(brain, run)),
);

export function tipOfRun(brain: Brain, run: Run) {
  const place = branchPlaceOf(brain, run);
  return place && brain.runWork.tip(place);
}

export function jobStateOf(brain: Brain, run: Run): JobState {
  const { phase, landed } = run;
  if (phase === 'failed' || phase === 'cancelled') return phase;
  if (phase === 'succeeded') {
    if (landed) return landed.revertedBy ? 'reverted' : 'landed';
    return isUnlanded(run) && (run.chore || tipOfRun(brain, run)?.state === 'open')
      ? 'approved'
      : 'done';
  }
  if (run.counts.review > 0) return 'review';
  return statusOf(brain, run).status === 'running' ? 'working' : 'waiting';
}

/** The landing to record, if someone has merged a finished run's branch without Cosmos. */
export function mergeElsewhereOf(brain: Brain, run: Run): Run['landed'] {
  const isReviewed = run.definition.job && !run.landed && finalReviewOf(run);
  const tip = !run.chore && (isUnlanded(run) || isReviewed) ? tipOfRun(brain, run) : undefined;
  return tip?.into && { ...tip.into, work: tip.commit, elsewhere: true };
}
