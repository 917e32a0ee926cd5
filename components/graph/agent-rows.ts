import { language } from '@/lib/client/words';
import type { Activity, Graph, GraphNode } from '@/lib/contract/views/graph';
import { sessionsByAgent, type MarkedSession } from './live/session-marks';
import type { UseCounts } from './live/use-agent-use';
import { isAgent, nodeName } from './vocabulary';

export interface AgentRow {
  node: GraphNode;
  sends: number;
  receives: number;
  working: boolean;
  loadedBy: MarkedSession[];
  /** In how many sessions it was loaded, when the table shows use. */
  use: number | undefined;
}

export type SortKey = 'name' | 'zone' | 'tier' | 'sends' | 'receives' | 'status' | 'use';

export function toRows(
  graph: Graph,
  nodes: GraphNode[],
  activity: Activity | undefined,
  use?: UseCounts,
): AgentRow[] {
  const working = new Set(activity?.working.map(({ agent }) => agent));
  const loaded = sessionsByAgent(activity?.sessions);
  const rowOf = (node: GraphNode): AgentRow => ({
    node,
    sends: 0,
    receives: 0,
    working: working.has(node.id),
    loadedBy: loaded.get(node.id) ?? [],
    use: use && isAgent(node) ? (use.get(node.id) ?? 0) : undefined,
  });
  const rows = new Map(nodes.map((node) => [node.id, rowOf(node)]));
  for (const { from, to } of graph.edges) {
    const sender = rows.get(from);
    const receiver = rows.get(to);
    if (sender) sender.sends++;
    if (receiver) receiver.receives++;
  }
  return [...rows.values()];
}

const { compare } = new Intl.Collator(language, { numeric: true });

/** `sort` is a key, with a leading minus for descending. Ties, and unknown keys, go by name. */
export function sortRows(rows: AgentRow[], sort: string, tiers: string[]): AgentRow[] {
  const tierRank = ({ node }: AgentRow) => (node.tier ? tiers.indexOf(node.tier) : tiers.length);
  const urgency = ({ node, working }: AgentRow) =>
    (working ? 4 : 0) + (node.problems ? 2 : 0) + (node.locked || node.status ? 1 : 0);
  const byName = (a: AgentRow, b: AgentRow) => compare(nodeName(a.node), nodeName(b.node));
  const orders: Record<SortKey, typeof byName> = {
    name: byName,
    zone: (a, b) => compare(a.node.zone, b.node.zone),
    tier: (a, b) => tierRank(a) - tierRank(b),
    sends: (a, b) => a.sends - b.sends,
    receives: (a, b) => a.receives - b.receives,
    status: (a, b) => urgency(b) - urgency(a) || b.loadedBy.length - a.loadedBy.length,
    use: (a, b) =>
      Number(a.use === undefined) - Number(b.use === undefined) || (a.use ?? 0) - (b.use ?? 0),
  };
  const key = sort.replace(/^-/, '');
  const order = Object.hasOwn(orders, key) ? orders[key as SortKey] : byName;
  const direction = key === sort ? 1 : -1;
  return rows.toSorted((a, b) => direction * order(a, b) || byName(a, b));
}
