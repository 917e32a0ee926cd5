import type { GraphEdge, GraphNode } from '@/lib/contract/views/graph';

export const route = (from: string, to: string): GraphEdge => ({
  from,
  to,
  agreed: true,
  enabled: true,
});

/** A graph shaped like a real brain's: most routes touch `human` or `lead`. */
export function hubHeavy(count: number) {
  const nodes: GraphNode[] = [
    { id: 'human', zone: 'human' },
    { id: 'lead', zone: 'kernel' },
  ];
  const edges: GraphEdge[] = [];
  for (let index = 0; index < count; index++) {
    const id = `agent-${index}`;
    nodes.push({ id, zone: index % 7 === 0 ? 'personal' : index % 3 === 0 ? 'kernel' : 'project' });
    edges.push(route(id, 'human'));
    if (index % 2) edges.push(route('lead', id));
    if (index % 5 === 1) edges.push(route(id, `agent-${index - 1}`));
  }
  return { nodes, edges };
}
