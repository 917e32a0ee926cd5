import type { Diagnostic } from '@/lib/contract/common';
import type { Agent } from './agent';
import type { Brain } from './brain';
import { derive } from './derive';
import { warning } from './documents';
import { generationOf } from './generation';
import { HUMAN, rosterOf, type Roster } from './roster';

type Direction = 'sendsTo' | 'receivesFrom';

export interface Route {
  key: string;
  from: string;
  to: string;
  agreed: boolean;
  /** Where it was first named. */
  path: string;
  line: number;
}

export function routeKey(from: string, to: string): string {
  return `${from}\n${to}`;
}

/** The node that a name in a file stands for. */
export function nodeNamed(roster: Roster, name: string): string | undefined {
  return name.toLowerCase() === HUMAN ? HUMAN : roster.find(name)?.id;
}

/** What one agent's `ipc` block says, with its names looked up. */
interface Wiring extends Record<Direction, Set<string> | undefined> {
  routes: Route[];
  unknown: Diagnostic[];
}

function readWiring(roster: Roster, { id, ipc, file }: Agent): Wiring {
  const wiring: Wiring = {
    routes: [],
    unknown: [],
    sendsTo: undefined,
    receivesFrom: undefined,
  };
  for (const direction of ipc ? (['sendsTo', 'receivesFrom'] as const) : []) {
    const listed = ipc?.[direction] ?? [];
    const names = new Set<string>();
    for (const { text, line } of listed.filter((name) => name.text !== '*')) {
      const other = nodeNamed(roster, text);
      if (!other) {
        const message = `${id} lists "${text}", which is not an agent. Correct the name or remove it.`;
        wiring.unknown.push(warning('unknown_agent', message, file.path, line));
      } else if (other !== id) {
        names.add(other);
        const [from, to] = direction === 'sendsTo' ? [id, other] : [other, id];
        wiring.routes.push({
          key: routeKey(from, to),
          from,
          to,
          agreed: true,
          path: file.path,
          line,
        });
      }
    }
    if (!listed.some(({ text }) => text === '*')) wiring[direction] = names;
  }
  return wiring;
}

/**
 * Each agent's wiring is cached. The cache is dropped only when an agent is added or removed, since
 * that can change what a name refers to. So an edit of one agent reads only that agent again.
 */
const idsOf = derive((brain) => [...rosterOf(brain).agents.keys()].join('\n'));
const lookupsOf = derive((brain) => (idsOf(brain), new WeakMap<Agent, Wiring>()));

/** The access matrix: who may send to whom, by the agents' own `ipc` blocks. */
export const matrixOf = derive((brain) => {
  const roster = rosterOf(brain);
  const lookups = lookupsOf(brain);
  const wirings = new Map<string, Wiring>();
  /** Names that are no agent, by the agent that lists them. */
  const unknown = new Map<string, Diagnostic[]>();
  for (const agent of roster.agents.values()) {
    let wiring = lookups.get(agent);
    if (!wiring) lookups.set(agent, (wiring = readWiring(roster, agent)));
    wirings.set(agent.id, wiring);
    if (wiring.unknown.length > 0) unknown.set(agent.id, wiring.unknown);
  }
  const { ipcIsMatrix } = generationOf(brain);
  const excludes = (node: string, direction: Direction, other: string) =>
    ipcIsMatrix && wirings.get(node)?.[direction]?.has(other) === false;

  /** Every route that either end names. */
  const routes = new Map<string, Route>();
  for (const [id, wiring] of wirings) {
    for (const route of wiring.routes) {
      if (routes.has(route.key)) continue;
      const { from, to } = route;
      const excluded =
        id === from ? excludes(to, 'receivesFrom', from) : excludes(from, 'sendsTo', to);
      routes.set(route.key, excluded ? { ...route, agreed: false } : route);
    }
  }
  return { routes, unknown, excludes };
});

/** The rule of the access matrix that a route breaks, if it breaks one. */
export function brokenRule(brain: Brain, from: string, to: string): string | undefined {
  const { excludes } = matrixOf(brain);
  if (excludes(from, 'sendsTo', to)) return `${from} does not list ${to} in sends_to`;
  if (excludes(to, 'receivesFrom', from)) return `${to} does not list ${from} in receives_from`;
  return undefined;
}

/** Whether the agent's own `signals` list lets it start this signal. */
export function maySignal(brain: Brain, agent: string, signal: string): boolean {
  const listed = generationOf(brain).ipcIsMatrix && rosterOf(brain).agents.get(agent)?.ipc?.signals;
  return !listed || listed.includes(signal) || listed.includes('*');
}
