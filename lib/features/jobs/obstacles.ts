import { workedInRepository } from '@/lib/brain/runs/place';
import { say } from '@/lib/contract/message';
import type { Obstacle } from '@/lib/contract/proof';
import type { Draft } from '@/lib/features/workflows/machine/draft';

const FILES_NAMED = 10;

/** The chores of a run are noted with the last step that worked on its branch. */
export function lastStepOf({ run }: Draft): number {
  return run.steps.findLast((state) => workedInRepository(run, state))?.index ?? 0;
}

function describe({ kind, files: all, detail = '' }: Obstacle, target = '') {
  const files = all.slice(0, FILES_NAMED).join(', ');
  const more = Math.max(0, all.length - FILES_NAMED);
  return {
    conflict: say('jobs.obstacle-conflict', { target, files, more }),
    markers: say('jobs.obstacle-markers', { files, more }),
    in_the_way: say('jobs.obstacle-in-the-way', { files, more }),
    stale: say('jobs.obstacle-stale'),
    check: say('jobs.obstacle-check', { target }),
    empty: say('jobs.obstacle-empty', { target }),
    git: say('jobs.obstacle-git', { detail }),
  }[kind];
}

export function recordObstacle(draft: Draft, obstacle: Obstacle, target: string | undefined) {
  const line = { step: lastStepOf(draft), hasObstacle: true, payload: obstacle, withheld: true };
  return draft.note(describe(obstacle, target), line).text;
}
