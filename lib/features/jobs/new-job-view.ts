import type { View } from '@/lib/access/feature';
import { knownAgents } from '@/lib/access/names';
import { agentsForJobs } from '@/lib/access/records/seen-agent-jobs';
import { wholeNumber } from '@/lib/access/view';
import { seesSessions } from '@/lib/access/viewer';
import { sumOf } from '@/lib/base/lists';
import { hasNoWorker, nameInSettings, rulesOf, workersOf } from '@/lib/brain/host';
import { rosterOf } from '@/lib/brain/roster';
import { findProject, projectOfTodoFile } from '@/lib/features/projects/projects';
import { brainBudgetOf, brainPartsFor } from '@/lib/features/workflows/tasks/packet-brain';
import { givenTodoAt } from './given-todo';
import { rankAgents } from './suggest-agent';

export const newJobView: View<'new-job'> = (request) => {
  const { brain, viewer, query } = request;
  const path = query.get('path');
  const todo = path
    ? givenTodoAt(request, { path, line: wholeNumber(query, 'line', 1) })
    : undefined;
  const named = query.get('project') || (todo && projectOfTodoFile(todo.path));
  const project = findProject(brain, named)?.id;
  const roster = rosterOf(brain).agents;
  const takesJobs = new Set(agentsForJobs(request));
  // An agent in the core is matched by its name alone: a suggestion would give its triggers away.
  const able = knownAgents(request)
    .filter(({ id }) => takesJobs.has(id))
    .map(({ id, description }) => roster.get(id) ?? { id, description, triggers: [], domain: [] });
  const { ranked, suggested } = rankAgents(able, todo?.text ?? query.get('task') ?? '');
  const budget = brainBudgetOf(brain);
  const agent = query.get('agent') ?? suggested ?? undefined;
  // A fork is not told of what only the worker may read.
  const reads = brainPartsFor(brain, { agent, project }, budget)
    .filter(({ title }) => brain.file(title.replace(/#.*/s, '')))
    .map(({ title, tokens, fits }) => ({ title, tokens, fits }));
  const host = brain.host();
  const set = project === undefined ? undefined : nameInSettings(host, project);
  return {
    project: set && seesSessions(viewer) ? set : (project ?? null),
    agents: ranked.map(({ id, description }) => ({
      id,
      description: description ?? null,
    })),
    suggested,
    reads,
    tokens: sumOf(reads, ({ tokens, fits }) => (fits ? tokens : 0)),
    budget,
    setup: seesSessions(viewer)
      ? {
          hasWorker: !hasNoWorker(host),
          workers: workersOf(host),
          hasRepository: set !== undefined,
          hasRules: !!rulesOf(host, set),
          check: rulesOf(host, set)?.check ?? null,
        }
      : undefined,
  };
};
