import { simplify } from '@/lib/base/text/spelling';
import type { GraphNode } from '@/lib/contract/views/graph';

export interface GraphFilter {
  query: string;
  /** Empty for every zone. */
  zones: string[];
  /** Keeps the agents that this tier unlocks, those of the tiers below included. Empty for all. */
  tier: string;
}

/** The nodes that pass, with matches on the name before matches on the description. `tiers` is lowest first. */
export function filterNodes(
  nodes: GraphNode[],
  { query, zones, tier }: GraphFilter,
  tiers: string[],
): GraphNode[] {
  const unlocking = new Set([tier, ...tiers.slice(0, tiers.indexOf(tier) + 1)]);
  const kept = nodes.filter(
    (node) =>
      (zones.length === 0 || zones.includes(node.zone)) &&
      (!tier || (node.tier !== undefined && unlocking.has(node.tier))),
  );
  const words = simplify(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return kept;

  const exact: GraphNode[] = [];
  const byName: GraphNode[] = [];
  const byDescription: GraphNode[] = [];
  for (const node of kept) {
    const name = simplify(node.label ?? node.id);
    const text = `${name} ${simplify(node.description ?? '')}`;
    if (name === words.join(' ')) exact.push(node);
    else if (words.every((word) => name.includes(word))) byName.push(node);
    else if (words.every((word) => text.includes(word))) byDescription.push(node);
  }
  return [...exact, ...byName, ...byDescription];
}
