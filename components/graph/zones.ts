import type { GraphEdge, GraphNode, Zone } from '@/lib/contract/views/graph';

export const ZONES: Record<Zone, { name: string; color: string }> = {
  kernel: { name: 'Kernel', color: 'var(--color-zone-kernel)' },
  project: { name: 'Project', color: 'var(--color-zone-project)' },
  personal: { name: 'Personal', color: 'var(--color-zone-personal)' },
  human: { name: 'Human', color: 'var(--color-zone-human)' },
  core: { name: 'Core', color: 'var(--color-zone-kernel)' },
};

export type RouteState = 'on' | 'one-sided' | 'disabled';

export const routeState = (edge: GraphEdge): RouteState =>
  !edge.agreed ? 'one-sided' : edge.enabled ? 'on' : 'disabled';

export const nodeName = (node: GraphNode) => node.label ?? node.id;
