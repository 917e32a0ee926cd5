import { stepAgentsView } from '@/lib/access/records/seen-step-agents';
import { seesSessions } from '@/lib/access/seen-sessions';
import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import { simplify } from '@/lib/base/text/spelling';
import type { Agent } from '@/lib/brain/agent';
import { hasNoWorker, rulesOf } from '@/lib/brain/host';
import { projectKey } from '@/lib/brain/paths';
import { rosterOf } from '@/lib/brain/roster';
import type { NewJob } from '@/lib/contract/views/jobs';
import { findProject, projectOfTodoFile } from '@/lib/features/projects/projects';
import { brainBudgetOf, brainPartsFor } from '@/lib/features/workflows/tasks/packet-brain';
import { givenTodoAt } from './given-todo';

/** Cut to their first letters, so that "tests" meets "testing", in French as in English. */
const stemsOf = (text: string) =>
  new Set(
    simplify(text)
      .match(/[\p{L}\p{N}]{3,}/gu)
      ?.map((word) => word.replace(/s$/, '').slice(0, 5)),
  );

/** A word that an agent is triggered by counts most. One that many agents share counts little. */
function ranked(agents: Agent[], task: string): { agent: Agent; score: number }[] {
  const wanted = [...stemsOf(task)];
  const known = agents.map((agent) => ({
    agent,
    named: stemsOf([agent.id, ...agent.triggers, ...agent.domain].join(' ')),
    described: stemsOf(agent.description ?? ''),
  }));
  const sharers = wanted.map(
    (word) => known.filter(({ named, described }) => named.has(word) || described.has(word)).length,
  );
  return known
    .map(({ agent, named, described }) => {
      const weights = wanted.map((word) => (named.has(word) ? 1 : described.has(word) ? 0.1 : 0));
      const isNamed = weights.includes(1);
      const score = weights.reduce<number>(
        (sum, weight, at) => sum + weight / (sharers[at] || 1),
        0,
      );
      return { agent, score: isNamed ? score : 0 };
    })
    .sort((a, b) => b.score - a.score);
}

export function newJobView(request: ViewRequest): NewJob {
  const { brain, viewer, query } = request;
  const path = query.get('path');
  const todo = path
    ? givenTodoAt(request, { path, line: wholeNumber(query, 'line', 1) })
    : undefined;
  const named = query.get('project') || (todo && projectOfTodoFile(todo.path));
  const project = findProject(brain, named)?.id;
  const roster = rosterOf(brain).agents;
  const able = stepAgentsView(request).agents.flatMap(
    ({ id, builtIn, status }) => (!builtIn && !status && roster.get(id)) || [],
  );
  const agents = ranked(able, todo?.text ?? query.get('task') ?? '');
  const suggested = agents[0]?.score ? agents[0].agent.id : null;
  const budget = brainBudgetOf(brain);
  const agent = query.get('agent') ?? suggested ?? undefined;
  // A fork is not told of what only the worker may read.
  const reads = brainPartsFor(brain, { agent, project }, budget)
    .filter(({ title }) => brain.file(title.replace(/#.*/s, '')))
    .map(({ title, tokens, fits }) => ({ title, tokens, fits }));
  const host = brain.host();
  const set = Object.keys(host.settings.projects).find(
    (name) => project !== undefined && projectKey(name) === projectKey(project),
  );
  return {
    project: set && seesSessions(viewer) ? set : (project ?? null),
    agents: agents.map(({ agent: { id, description } }) => ({
      id,
      description: description ?? null,
    })),
    suggested,
    reads,
    tokens: reads.reduce((total, { tokens, fits }) => total + (fits ? tokens : 0), 0),
    budget,
    setup: seesSessions(viewer)
      ? {
          hasWorker: !hasNoWorker(host),
          hasRepository: set !== undefined,
          hasRules: !!rulesOf(host, set),
          check: rulesOf(host, set)?.check ?? null,
        }
      : undefined,
  };
}
