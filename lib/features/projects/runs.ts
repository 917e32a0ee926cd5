import { seenGiven } from '@/lib/access/records/seen-given';
import { seenRun } from '@/lib/access/records/seen-runs';
import type { Reader } from '@/lib/access/viewer';
import { firstOf, groupBy } from '@/lib/base/lists';
import { derive } from '@/lib/brain/derive';
import { runById, runShelf, runsOf } from '@/lib/brain/runs/runs';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { ProjectView } from '@/lib/contract/views/projects';
import { projectKey } from './projects';

const settledByProjectOf = derive((brain) =>
  groupBy(brain.settled(runShelf).all, ({ project = '' }) => projectKey(project)),
);

/** Newest first. A run is left out if its own page would not tell the viewer its project. */
export function latestRunsOf(reader: Reader, id: string, most: number): ProjectView['runs'] {
  const whole = unfiltered(reader.brain);
  const key = projectKey(id);
  const isHere = (project: string | null | undefined) => projectKey(project ?? '') === key;
  const runs = [
    ...runsOf(whole).recent.filter(({ project }) => isHere(project)),
    ...(settledByProjectOf(whole).get(key) ?? []),
  ].sort((a, b) => b.startedAt - a.startedAt);
  return firstOf(runs, most, (listed) => {
    const run = runById(whole, listed.id);
    return run && isHere(seenGiven(reader, run)?.project);
  })
    .flatMap((listed) => seenRun(reader, listed.id)?.summary() ?? [])
    .map(({ id, title, workflow, status, partial, startedAt }) => ({
      id,
      title,
      workflow,
      status,
      partial,
      startedAt,
    }));
}
