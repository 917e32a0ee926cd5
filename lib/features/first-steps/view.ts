import type { View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { bactFile } from '@/lib/access/records/seen-bact';
import { seenRuns } from '@/lib/access/records/seen-runs';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { brainRulesOf } from '@/lib/brain/rules/rules';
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
    // In English: it is SQL.
    landed: seenRuns(reader, { where: `hasLanded AND ${IS_JOB}` }).slice(0, 1).length > 0,
    rule: hasOwnRule(reader),
    jobToLand: seenRuns(reader, TO_LAND).slice(0, 1)[0]?.id ?? null,
    jobProject: (placed.find(hasOpenTodo) ?? placed[0])?.id ?? null,
  };
};
