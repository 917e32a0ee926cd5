import { useMemo } from 'react';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import type { GraphNode } from '@/lib/contract/views/graph';
import { filterNodes, type GraphFilter } from './layout/graph-filter';

const NO_TIERS: string[] = [];

export type GraphFiltering = ReturnType<typeof useGraphFilter>;

/** The filters in the URL, and what passes them. The tier is `unlocked`, since `tier` is the shell's. */
export function useGraphFilter(nodes: GraphNode[]) {
  const [query] = useQueryParam('q');
  const [zones] = useQueryParam('zone');
  const [tier] = useQueryParam('unlocked');
  const tiers = useView('overview').data?.tiers ?? NO_TIERS;

  return useMemo(() => {
    const filter: GraphFilter = {
      query: query ?? '',
      zones: zones ? zones.split(',') : [],
      tier: tier ?? '',
    };
    const active = Boolean(query?.trim() || zones || tier);
    const passing = active ? filterNodes(nodes, filter, tiers) : nodes;
    const change = (changes: Partial<GraphFilter>) => {
      const next = { ...filter, ...changes };
      setQueryParams({
        q: next.query || null,
        zone: next.zones.join(',') || null,
        unlocked: next.tier || null,
      });
    };
    return {
      filter,
      tiers,
      passing,
      matches: active ? new Set(passing.map(({ id }) => id)) : null,
      change,
      clear: () => change({ query: '', zones: [], tier: '' }),
    };
  }, [nodes, query, zones, tier, tiers]);
}
