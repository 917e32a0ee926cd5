import { runsOfProject, seenRun } from '@/lib/access/records/seen-runs';
import type { Reader } from '@/lib/access/viewer';
import { firstOf } from '@/lib/base/lists';
import { isSameProject } from '@/lib/brain/paths';
import type { ProjectView } from '@/lib/contract/views/projects';

/** Newest first. A run is left out if its own page would not tell the viewer its project. */
export function latestRunsOf(reader: Reader, project: string, most: number): ProjectView['runs'] {
  const isHere = (name: string | null | undefined) => isSameProject(name, project);
  // A viewer who may see few of them must not make Cosmos open every log.
  const listed = runsOfProject(reader, isHere).slice(0, most * 10);
  return firstOf(listed, most, ({ id }) => isHere(seenRun(reader, id)?.given?.project))
    .flatMap(({ id }) => seenRun(reader, id)?.summary() ?? [])
    .map(({ id, title, workflow, status, partial, rejected, startedAt }) => ({
      id,
      title,
      workflow,
      status,
      partial,
      rejected,
      startedAt,
    }));
}
