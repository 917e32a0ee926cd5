import type { Graph, GraphEdge, GraphNode } from '@/lib/contract/views/graph';

export type GraphShape = Pick<Graph, 'nodes' | 'edges'>;

export interface Vertex {
  node: GraphNode;
  /** Routes in and out. */
  degree: number;
  hub: boolean;
  /** Has a route to a node that is no hub. */
  peered: boolean;
  /** A fraction drawn from the id, to break ties evenly. */
  lot: number;
}

export interface Link {
  edge: GraphEdge;
  from: Vertex;
  to: Vertex;
  /** Touches a hub. */
  spoke: boolean;
}

export interface Topology {
  vertices: Vertex[];
  links: Link[];
}

export const compareIds = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** FNV-1a with a final mix, as a fraction in [0, 1). */
export function scatter(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

export const linksOf = (links: Link[], id: string) =>
  links.filter(({ edge }) => edge.from === id || edge.to === id);

/** A node, first, and the ends of its routes. */
export function neighbourhood(links: Link[], id: string | null): Set<string> | null {
  if (!id) return null;
  const ids = new Set([id]);
  for (const { edge } of linksOf(links, id)) ids.add(edge.from).add(edge.to);
  return ids;
}

export const isHub = ({ zone }: GraphNode, degree: number, population: number) =>
  degree >= Math.max(8, 2.5 * Math.sqrt(population)) || zone === 'human' || zone === 'core';

export function analyse({ nodes, edges }: GraphShape): Topology {
  const byId = new Map<string, Vertex>();
  for (const node of nodes)
    byId.set(node.id, { node, degree: 0, hub: false, peered: false, lot: scatter(node.id) });

  const links: Link[] = [];
  for (const edge of edges) {
    const from = byId.get(edge.from);
    const to = byId.get(edge.to);
    if (!from || !to || from === to) continue;
    from.degree++;
    to.degree++;
    links.push({ edge, from, to, spoke: false });
  }

  const vertices = [...byId.values()];
  for (const vertex of vertices) vertex.hub = isHub(vertex.node, vertex.degree, vertices.length);
  for (const link of links) {
    link.spoke = link.from.hub || link.to.hub;
    if (!link.spoke) link.from.peered = link.to.peered = true;
  }
  return { vertices, links };
}
