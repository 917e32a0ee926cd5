import { useMemo } from 'react';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParams } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import type { GraphNode } from '@/lib/contract/views/graph';
import { filterNodes, type GraphFilter } from './layout/graph-filter';

const NO_TIERS: string[] = [];

export type GraphFiltering = ReturnType<typeof useGraphFilter>;

/** The filters in the URL, and what passes them. The tier is `unlocked`, since `tier` is the shell's. */
export function useGraphFilter(nodes: GraphNode[], inCore: GraphNode[]) {
  const {
    q: query = '',
    zone: zones,
    unlocked: tier = '',
  } = useQueryParams('q', 'zone', 'unlocked');
  const allTiers = useView('overview').data?.tiers ?? NO_TIERS;
  // Tiers matter here only beside something that they lock, or to a link that filters by one.
  const tiers = tier || nodes.some(({ locked }) => locked) ? allTiers : NO_TIERS;

  return useMemo(() => {
    const filter: GraphFilter = { query, zones: zones ? zones.split(',') : [], tier };
    const active = Boolean(query.trim() || zones || tier);
    // The viewer's own tier unlocks these, but which lower one does is not known here.
    const passingInCore = filterNodes(inCore, { ...filter, tier: '' }, tiers);
    const found = active ? filterNodes(nodes, filter, tiers) : nodes;
    const core = nodes.find(({ zone }) => zone === 'core');
    const holdsMatch = core && query.trim() && passingInCore.length > 0 && !found.includes(core);
    const passing = holdsMatch ? [...found, core] : found;
    const change = (changes: Partial<GraphFilter>) => {
      const next = { ...filter, ...changes };
      setQueryParams({ q: next.query, zone: next.zones.join(','), unlocked: next.tier });
    };
    return {
      filter,
      tiers,
      passing,
      passingInCore,
      matches: active ? new Set(passing.map(({ id }) => id)) : null,
      change,
      clear: () => change({ query: '', zones: [], tier: '' }),
    };
  }, [nodes, inCore, query, zones, tier, tiers]);
}
