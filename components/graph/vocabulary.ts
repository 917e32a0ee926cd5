import type { GraphEdge, GraphNode, Zone } from '@/lib/contract/views/graph';

export const zoneColor = (zone: Zone) => `var(--color-zone-${zone === 'core' ? 'kernel' : zone})`;

export type RouteState = 'on' | 'one-sided' | 'disabled';

export const routeState = (edge: GraphEdge): RouteState =>
  !edge.agreed ? 'one-sided' : edge.enabled ? 'on' : 'disabled';

export const nodeName = (node: GraphNode) => node.label ?? node.id;

export const isAgent = ({ zone }: GraphNode) => zone !== 'human' && zone !== 'core';
