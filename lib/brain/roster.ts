import { simplify } from '@/lib/base/text/spelling';
import { entriesOf, flagAt, get, textAt, wordAt } from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';
import { say } from '@/lib/contract/message';
import { agentIdOf, oneLine, parseAgent, type Agent } from './agent';
import type { Brain } from './brain';
import { copiedFrom } from './copies';
import { derive } from './derive';
import { failure, remark, warning, yamlRoot } from './documents';

export const HUMAN = 'human';
export const CORE = 'core';

export interface Roster {
  agents: Map<string, Agent>;
  /** By id, forgiving case and accents. */
  find(name: string): Agent | undefined;
  diagnostics: Diagnostic[];
}

function finderIn<T>(byId: Map<string, T>): (name: string) => T | undefined {
  let simplified: Map<string, T> | undefined;
  return (name) =>
    byId.get(name) ??
    (simplified ??= new Map([...byId].map(([id, each]) => [simplify(id), each]))).get(
      simplify(name),
    );
}

export const rosterOf = derive((brain): Roster => {
  const agents = new Map<string, Agent>();
  const diagnostics: Diagnostic[] = [];
  const files = brain
    .under('agents')
    .filter(({ path }) => agentIdOf(path) && !copiedFrom(brain, path));
  for (const file of files.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    if (agents.size === limits.agents) {
      diagnostics.push(
        failure('too_large', say('brain.too-many-agents', { agents: limits.agents })),
      );
      break;
    }
    const agent = parseAgent(file);
    if (agent?.id === HUMAN)
      diagnostics.push(warning('reserved_name', say('brain.agent-named-human'), file.path));
    else if (agent) agents.set(agent.id, agent);
  }
  const unbuilt = [...agents.values()].filter(({ file }) => file.unbuilt).length;
  if (unbuilt > 0)
    diagnostics.push(remark('view_not_built', say('brain.agent-view-incomplete', { unbuilt })));
  return { agents, diagnostics, find: finderIn(agents) };
});

const idsOf = derive((brain) => [...rosterOf(brain).agents.keys()].join('\0'));

/**
 * As the roster's `find`, for the id alone. It changes only when an agent is added or removed, so
 * what depends on it outlives an edit of one.
 */
export const idFinderOf = derive((brain) => {
  const ids = idsOf(brain).split('\0').filter(Boolean);
  return finderIn(new Map(ids.map((id) => [id, { id }])));
});

/** The agent whose file this is. */
export function agentAt(brain: Brain, path: string): Agent | undefined {
  const id = agentIdOf(path);
  return id === undefined ? undefined : rosterOf(brain).agents.get(id);
}

export interface CatalogEntry {
  description: string | undefined;
  tier: string | undefined;
  line: number;
}

export const catalogOf = derive((brain) => {
  const root = yamlRoot(brain, 'agents/CATALOG');
  const catalog = new Map<string, CatalogEntry>();
  for (const { key, node, line } of entriesOf(get(root, 'agents') ?? root)) {
    const id = textAt(node, 'id') ?? (node.kind === 'scalar' ? undefined : key);
    // A generated catalogue only copies the front matter, and may be behind it.
    const description = flagAt(root, 'generated') ? undefined : textAt(node, 'description');
    if (id) {
      catalog.set(id, {
        description: description && oneLine(description),
        tier: wordAt(node, 'tier'),
        line,
      });
    }
  }
  return catalog;
});

/** What the agent is said to be, with nothing taken from its protocol. */
export function readStatedDescription(brain: Brain, agent: Agent): string {
  return catalogOf(brain).get(agent.id)?.description ?? agent.description ?? '';
}
