import type { Activity, Graph, GraphNode } from '@/lib/contract/views/graph';
import { nodeName } from './vocabulary';

export interface AgentRow {
  node: GraphNode;
  sends: number;
  receives: number;
  working: boolean;
}

export type SortKey = 'name' | 'zone' | 'tier' | 'sends' | 'receives' | 'status';

export function toRows(
  graph: Graph,
  nodes: GraphNode[],
  activity: Activity | undefined,
): AgentRow[] {
  const working = new Set(activity?.working.map(({ agent }) => agent));
  const rows = new Map(
    nodes.map((node) => [node.id, { node, sends: 0, receives: 0, working: working.has(node.id) }]),
  );
  for (const { from, to } of graph.edges) {
    const sender = rows.get(from);
    const receiver = rows.get(to);
    if (sender) sender.sends++;
    if (receiver) receiver.receives++;
  }
  return [...rows.values()];
}

const { compare } = new Intl.Collator('en', { numeric: true });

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
    status: (a, b) => urgency(b) - urgency(a),
  };
  const key = sort.replace(/^-/, '');
  const order = Object.hasOwn(orders, key) ? orders[key as SortKey] : byName;
  const direction = key === sort ? 1 : -1;
  return rows.toSorted((a, b) => direction * order(a, b) || byName(a, b));
}
