import type { View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { bactFile } from '@/lib/access/records/seen-bact';
import { seenRun, seenRuns } from '@/lib/access/records/seen-runs';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { firstOf } from '@/lib/base/lists';
import { brainRulesOf } from '@/lib/brain/rules/rules';
import { sessionKeyOf } from '@/lib/brain/runs/continued';
import { opinionKeyOf } from '@/lib/brain/runs/opinions';
import { IS_WORK } from '@/lib/brain/runs/questions';
import { cyclesIn } from '@/lib/features/learning/bact';
import { findProject, projectsOf, type Project } from '@/lib/features/projects/projects';
import { todosIn } from '@/lib/features/projects/todos';

const hasOpenTodo = ({ todoFiles }: Project) =>
  todoFiles.some((file) => todosIn(file).some(({ done }) => !done));

// In English: it is SQL.
const IS_JOB = `todo IS NOT NULL AND ${IS_WORK}`;

// In English: it is SQL. Each half has a short index of its own.
const TO_LAND = {
  where: `${IS_JOB} AND id IN (SELECT id FROM runs WHERE outcome IS NULL
    UNION ALL SELECT id FROM runs WHERE toFinish > 0)`,
  order: '+startedAt DESC, id DESC',
};

/** Only a run's log says that it landed, so the index first rules out all that cannot have. */
function hasLandedJob(reader: Reader): boolean {
  // In English: it is SQL. `toFinish` is 1 for work that has yet to land.
  const where = `${IS_JOB} AND project IS NOT NULL AND outcome = 'succeeded' AND toFinish != 1
    AND todo NOT GLOB ? AND todo NOT GLOB ?`;
  const values = [opinionKeyOf('*'), sessionKeyOf('*')];
  const jobs = seenRuns(reader, { where, values, order: 'project DESC, startedAt DESC, id DESC' });
  return firstOf(jobs, 1, ({ id }) => seenRun(reader, id)?.hasLanded).length > 0;
}

/** A rule that came with the brain does not count. One that was written by hand, or made in this copy, does. */
function hasOwnRule({ brain, viewer }: Reader): boolean {
  const rules = brainRulesOf(brain);
  const bact = rules.length > 0 && bactFile(brain, viewer);
  const made = (bact ? cyclesIn(brain, bact) : []).filter(({ approval }) => approval);
  return rules.some(
    ({ id, createdAt }) => !createdAt || made.some(({ entry }) => entry.rule === id),
  );
}

export const firstStepsView: View<'first-steps'> = (reader) => {
  const { brain, viewer } = reader;
  if (!seesSessions(viewer)) throw notFound('view');
  const { settings, suggested } = brain.host();
  // In English: it is SQL. The order is that of an index, so that SQLite stops early.
  const [job] = seenRuns(reader, { where: IS_JOB, order: 'todo, startedAt, id' }).slice(0, 1);

  const placed = Object.keys(settings.projects).flatMap((name) => findProject(brain, name) ?? []);
  return {
    hidden: settings.hideFirstSteps || !suggested || viewer.principal.readOnly === true,
    project: [...projectsOf(brain).values()].some(({ note }) => note),
    job: !!job,
    landed: hasLandedJob(reader),
    rule: hasOwnRule(reader),
    jobToLand: seenRuns(reader, TO_LAND).slice(0, 1)[0]?.id ?? null,
    jobProject: (placed.find(hasOpenTodo) ?? placed[0])?.id ?? null,
  };
};
