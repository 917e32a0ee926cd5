import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { warning } from '@/lib/brain/documents';
import type { Diagnostic } from '@/lib/contract/views/common';
import type { Agent } from './agent';
import { HUMAN, rosterOf, type Roster } from './roster';

export type Direction = 'sendsTo' | 'receivesFrom';

export interface Route {
  from: string;
  to: string;
  agreed: boolean;
  /** Where it was first named. */
  path: string;
  line: number;
}

export function routeKey(from: string, to: string): string {
  return `${from}/${to}`;
}

/** The node that a name in a file stands for. */
export function nodeNamed(roster: Roster, name: string): string | undefined {
  return name.toLowerCase() === HUMAN ? HUMAN : roster.find(name)?.id;
}

interface Matrix {
  /** Every route that either end names. */
  routes: Map<string, Route>;
  /** Names that are no agent, by the agent that lists them. */
  unknown: Map<string, Diagnostic[]>;
  excludes(node: string, direction: Direction, other: string): boolean;
}

/** The access matrix: who may send to whom, by the agents' own `ipc` blocks. */
export const matrixOf = derive((brain): Matrix => {
  const roster = rosterOf(brain);
  const routes = new Map<string, Route>();
  const unknown = new Map<string, Diagnostic[]>();
  const allowed = {
    sendsTo: new Map<string, Set<string>>(),
    receivesFrom: new Map<string, Set<string>>(),
  };

  function collect({ id, ipc, file }: Agent, direction: Direction): void {
    if (!ipc) return;
    const names = new Set<string>();
    let wildcard = false;
    for (const { text, line } of ipc[direction]) {
      const other = nodeNamed(roster, text);
      if (text === '*') wildcard = true;
      else if (!other) {
        const message = `${id} lists "${text}", which is not an agent. Correct the name or remove it.`;
        const found = unknown.get(id) ?? [];
        found.push(warning('unknown_agent', message, file.path, line));
        unknown.set(id, found);
      } else if (other !== id) {
        names.add(other);
        const [from, to] = direction === 'sendsTo' ? [id, other] : [other, id];
        const key = routeKey(from, to);
        if (!routes.has(key)) routes.set(key, { from, to, agreed: true, path: file.path, line });
      }
    }
    if (!wildcard) allowed[direction].set(id, names);
  }

  for (const agent of roster.agents.values()) {
    collect(agent, 'sendsTo');
    collect(agent, 'receivesFrom');
  }
  const excludes: Matrix['excludes'] = (node, direction, other) =>
    allowed[direction].get(node)?.has(other) === false;
  for (const route of routes.values()) {
    route.agreed =
      !excludes(route.from, 'sendsTo', route.to) && !excludes(route.to, 'receivesFrom', route.from);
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
