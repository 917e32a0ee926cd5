import type { View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenRun, seenRuns } from '@/lib/access/records/seen-runs';
import { seesSessions } from '@/lib/access/viewer';
import { brainRulesOf } from '@/lib/brain/rules/rules';
import { IS_WORK } from '@/lib/brain/runs/questions';
import { findProject, projectsOf, type Project } from '@/lib/features/projects/projects';
import { todosIn } from '@/lib/features/projects/todos';

/** Whoever has given more is past the first steps. */
const JOBS_READ = 30;

const hasOpenTodo = ({ todoFiles }: Project) =>
  todoFiles.some((file) => todosIn(file).some(({ done }) => !done));

export const firstStepsView: View<'first-steps'> = (reader) => {
  const { brain, viewer } = reader;
  if (!seesSessions(viewer)) throw notFound('view');
  const { settings, suggested } = brain.host();
  // In English: it is SQL. The order is that of an index, so that SQLite stops early.
  const query = { where: `todo IS NOT NULL AND ${IS_WORK}`, order: 'todo, startedAt, id' };
  const jobs = seenRuns(reader, { ...query, values: [] }).slice(0, JOBS_READ);
  const placed = Object.keys(settings.projects).flatMap((name) => findProject(brain, name) ?? []);
  return {
    hidden: settings.hideFirstSteps || !suggested || viewer.principal.readOnly === true,
    project: [...projectsOf(brain).values()].some(({ note }) => note),
    job: jobs.length > 0,
    landed: jobs.some(
      ({ id, outcome }) => outcome === 'succeeded' && seenRun(reader, id)?.hasLanded,
    ),
    // The example comes with one.
    rule: brainRulesOf(brain).length > (brain.example ? 1 : 0),
    jobToLand: jobs.findLast(({ outcome }) => !outcome || outcome === 'succeeded')?.id ?? null,
    jobProject: (placed.find(hasOpenTodo) ?? placed[0])?.id ?? null,
  };
};
