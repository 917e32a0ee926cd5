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
  switch (kind) {
    case 'conflict':
      return say('jobs.obstacle-conflict', { target, files, more });
    case 'markers':
      return say('jobs.obstacle-markers', { files, more });
    case 'in_the_way':
      return say('jobs.obstacle-in-the-way', { files, more });
    case 'stale':
      return say('jobs.obstacle-stale');
    case 'check':
      return say('jobs.obstacle-check', { target });
    case 'empty':
      return say('jobs.obstacle-empty', { target });
    case 'git':
      return say('jobs.obstacle-git', { detail });
  }
}

export function recordObstacle(draft: Draft, obstacle: Obstacle, target: string | undefined) {
  const line = {
    type: 'status',
    step: lastStepOf(draft),
    hasObstacle: true,
    withheld: true,
  } as const;
  return draft.emit({ ...line, text: describe(obstacle, target), payload: obstacle }).text;
}
