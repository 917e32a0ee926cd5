import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import type { Agent } from './agent';
import type { Brain } from './brain';
import { derive } from './derive';
import { warning } from './documents';
import { generationOf } from './public-facts';
import { HUMAN, idFinderOf, rosterOf, type Roster } from './roster';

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
interface Wiring extends Record<Direction, Peers> {
  /** The agent's place in the roster. */
  place: number;
  routes: Route[];
  unknown: Diagnostic[];
}

interface Peers {
  named: Set<string>;
  /** It lists "*", or has no `ipc` block. */
  open: boolean;
}

function readWiring(roster: Roster, { id, ipc, file }: Agent, place: number): Wiring {
  const routes: Route[] = [];
  const unknown: Diagnostic[] = [];
  function read(direction: Direction): Peers {
    const peers = { named: new Set<string>(), open: !ipc };
    for (const { text, line } of ipc?.[direction] ?? []) {
      const other = text === '*' ? undefined : nodeNamed(roster, text);
      if (text === '*') peers.open = true;
      else if (!other) {
        const message = say('brain.unknown-peer', { id, text });
        unknown.push(warning('unknown_agent', message, file.path, line));
      } else if (other !== id && !peers.named.has(other)) {
        peers.named.add(other);
        const [from, to] = direction === 'sendsTo' ? [id, other] : [other, id];
        routes.push({ key: routeKey(from, to), from, to, agreed: true, path: file.path, line });
      }
    }
    return peers;
  }
  return { place, sendsTo: read('sendsTo'), receivesFrom: read('receivesFrom'), routes, unknown };
}

/**
 * Each agent's wiring is cached. The cache is dropped only when an agent is added or removed, since
 * that can change what a name refers to. So an edit of one agent reads only that agent again.
 */
const lookupsOf = derive((brain) => (idFinderOf(brain), new WeakMap<Agent, Wiring>()));

/** The access matrix: who may send to whom, by the agents' own `ipc` blocks. */
export const matrixOf = derive((brain) => {
  const roster = rosterOf(brain);
  const lookups = lookupsOf(brain);
  const wirings = new Map<string, Wiring>();
  /** Names that are no agent, by the agent that lists them. */
  const unknown = new Map<string, Diagnostic[]>();
  for (const agent of roster.agents.values()) {
    let wiring = lookups.get(agent);
    if (!wiring) lookups.set(agent, (wiring = readWiring(roster, agent, wirings.size)));
    wirings.set(agent.id, wiring);
    if (wiring.unknown.length > 0) unknown.set(agent.id, wiring.unknown);
  }
  const { ipcIsMatrix } = generationOf(brain);
  const leavesOut = (peers: Peers | undefined, other: string) =>
    ipcIsMatrix && !!peers && !peers.open && !peers.named.has(other);

  /** Every route that either end names, once. */
  const routes: Route[] = [];
  for (const [id, { place, routes: named }] of wirings) {
    for (const route of named) {
      const sends = route.from === id;
      const other = wirings.get(sends ? route.to : route.from);
      const peers = sends ? other?.receivesFrom : other?.sendsTo;
      if (other && other.place < place && peers?.named.has(id)) continue;
      routes.push(leavesOut(peers, id) ? { ...route, agreed: false } : route);
    }
  }
  return {
    routes,
    unknown,
    /** Whether either end names the route. */
    names: (from: string, to: string) =>
      !!(wirings.get(from)?.sendsTo.named.has(to) || wirings.get(to)?.receivesFrom.named.has(from)),
    excludes: (node: string, direction: Direction, other: string) =>
      leavesOut(wirings.get(node)?.[direction], other),
  };
});

/** The rule of the access matrix that a route breaks, if it breaks one. */
export function brokenRule(brain: Brain, from: string, to: string): Text | undefined {
  const { excludes } = matrixOf(brain);
  if (excludes(from, 'sendsTo', to)) return say('brain.rule-receiver-not-listed', { from, to });
  if (excludes(to, 'receivesFrom', from)) return say('brain.rule-sender-not-listed', { to, from });
  return undefined;
}

/** Whether the agent's own `signals` list lets it start this signal. */
export function maySignal(brain: Brain, agent: string, signal: string): boolean {
  const listed = generationOf(brain).ipcIsMatrix && rosterOf(brain).agents.get(agent)?.ipc?.signals;
  return !listed || listed.includes(signal) || listed.includes('*');
}
