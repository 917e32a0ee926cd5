import { seesSessions, type Viewpoint, type WriteContext } from '@/lib/access/viewer';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { warning } from '@/lib/brain/documents';
import { inform, NO_CHANGE, type Plan } from '@/lib/brain/plan';
import { diffFilesOfRuns } from '@/lib/brain/runs/listed-runs';
import { RUNS_FOLDER } from '@/lib/brain/runs/runs';
import { say } from '@/lib/contract/message';
import { forbidden } from '@/lib/contract/refusals';
import type { Observation } from './observation';

/** The diffs of projects that an earlier release stored in the brain. */
function diffFilesOf(brain: Brain): BrainFile[] {
  return diffFilesOfRuns(brain)
    .flatMap((path) => brain.file(path) ?? [])
    .filter(({ problem }) => !problem);
}

export function diffFileFindings({ brain, viewer }: Viewpoint): Observation[] {
  const count = seesSessions(viewer) ? diffFilesOf(brain).length : 0;
  if (count === 0) return [];
  return [
    {
      ...warning('diffs_in_brain', say('health.diffs-finding', { count })),
      subject: RUNS_FOLDER,
      size: count,
      fix: { label: say('health.diffs-fix'), action: { type: 'health.moveDiffs' } },
    },
  ];
}

export function planMoveDiffs({ brain, viewer }: WriteContext): Plan {
  if (!seesSessions(viewer))
    throw forbidden('api.only-caller', { who: 'host', type: 'health.moveDiffs' });
  const diffs = diffFilesOf(brain).map(({ path, text }) => ({ path, text }));
  if (diffs.length === 0) return NO_CHANGE;
  return {
    summary: say('health.diffs-moved', { count: diffs.length }),
    edits: diffs.map(({ path }) => ({ path, text: null, privileged: true })),
    work: { type: 'move', diffs },
    effects: [inform(say('health.diffs-effect'))],
  };
}
