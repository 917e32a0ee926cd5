import type { GraphNode } from '@/lib/contract/views/graph';
import {
  layOut,
  onLayer,
  toBody,
  type Body,
  type Layer,
  type Layout,
  type Point,
} from './orbital-layout';
import { isHub, scatter, type GraphShape, type Link } from './topology';

/** Past this many agents placed between the orbits or taken off them, all are laid out again. */
export const MOST_REVISIONS = 100;

/**
 * The layout of `graph`, given the one before. In a large graph only the agents that changed get a
 * new body, and the others keep their object, their index and their place. It tells what changed by
 * identity, as view updates keep the objects of unchanged nodes and edges.
 */
export function revise(before: Layout, graph: GraphShape): Layout {
  if (graph.nodes === before.graph.nodes && graph.edges === before.graph.edges) return before;
  return (before.large && patch(before, graph)) || layOut(graph);
}

/** Null when the change is too wide, or concerns a hub or a whole layer. */
function patch(before: Layout, graph: GraphShape): Layout | null {
  const nodes = difference(before.graph.nodes, graph.nodes);
  if (nodes.added.size + nodes.removed.size > 2 * MOST_REVISIONS) return null;
  const population = before.bodies.length;
  const byId = new Map(before.byId);
  const counts = { ...before.counts };
  const touched = new Set<string>();
  const arrived = new Set<string>();
  let { revisions } = before;

  for (const { id, zone } of nodes.removed) {
    counts[zone] = (counts[zone] ?? 0) - 1;
    byId.delete(id);
    touched.add(id);
  }
  for (const node of nodes.added) {
    const old = before.byId.get(node.id);
    const layer = before.layers.find(({ zone }) => zone === node.zone);
    const stays = old?.node.zone === node.zone;
    const place = stays ? old : layer && !old?.hub && betweenOrbits(node, layer);
    if (!place) return null;
    const vertex = old ?? { degree: 0, hub: false, peered: false, lot: scatter(node.id) };
    counts[node.zone] = (counts[node.zone] ?? 0) + 1;
    byId.set(node.id, toBody({ ...vertex, node }, place, population));
    touched.add(node.id);
    if (!old) arrived.add(node.id);
    if (!stays) revisions++;
  }
  const left = new Set([...touched].filter((id) => !byId.has(id)));
  revisions += left.size;
  if (revisions > MOST_REVISIONS || Object.values(counts).includes(0)) return null;

  const { links, degrees } = relink(before, graph, byId, arrived, left);
  for (const [id, change] of degrees) {
    const body = byId.get(id);
    if (!body || change === 0) continue;
    const degree = body.degree + change;
    if (isHub(body.node, degree, byId.size) !== body.hub) return null;
    byId.set(id, toBody({ ...body, degree }, body, population));
    touched.add(id);
  }
  if (touched.size > 2 * MOST_REVISIONS) return null;

  const bodies = [...before.bodies];
  for (const id of touched) replace(bodies, before.byId.get(id), byId.get(id));
  return { ...before, graph, bodies, byId, links, counts, revisions };
}

/** The links of `graph`, and by how much the degree of their ends has changed. */
function relink(
  before: Layout,
  graph: GraphShape,
  byId: Layout['byId'],
  arrived: Set<string>,
  left: Set<string>,
) {
  const { added, removed } = difference(before.graph.edges, graph.edges);
  const degrees = new Map<string, number>();
  if (added.size + removed.size + arrived.size + left.size === 0)
    return { links: before.links, degrees };

  const count = ({ edge }: Link, change: number) => {
    for (const id of [edge.from, edge.to]) degrees.set(id, (degrees.get(id) ?? 0) + change);
  };
  const links: Link[] = [];
  for (const link of before.links) {
    const { edge } = link;
    if (removed.has(edge) || left.has(edge.from) || left.has(edge.to)) count(link, -1);
    else links.push(link);
  }
  if (arrived.size > 0)
    for (const edge of graph.edges)
      if (arrived.has(edge.from) || arrived.has(edge.to)) added.add(edge);
  for (const edge of added) {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    if (!from || !to || from === to) continue;
    const link = { edge, from, to, spoke: from.hub || to.hub };
    links.push(link);
    count(link, 1);
  }
  return { links, degrees };
}

/** No agent is laid out there, so a newcomer pushes none aside. */
function betweenOrbits({ id }: GraphNode, layer: Layer): Point {
  const { orbits, radius } = layer;
  // In English: it only seeds the hash.
  const index = Math.floor(Math.sqrt(scatter(`${id} orbit`)) * orbits.length);
  const between = ((orbits[index] ?? 0) + (orbits[index + 1] ?? radius)) / 2;
  return onLayer(layer, between, 2 * Math.PI * scatter(id));
}

/** The last body fills the gap that a removed one leaves, so that no other index changes. */
function replace(bodies: Body[], old: Body | undefined, next: Body | undefined): void {
  const index = old ? bodies.indexOf(old) : bodies.length;
  const filler = next ?? bodies.pop();
  if (filler && filler !== old) bodies[index] = filler;
}

function difference<Item>(before: Item[], after: Item[]) {
  const shortest = Math.min(before.length, after.length);
  let start = before === after ? shortest : 0;
  let end = 0;
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;

  const removed = new Set(before.slice(start, before.length - end));
  const added = new Set(
    after.slice(start, after.length - end).filter((item) => !removed.delete(item)),
  );
  return { added, removed };
}
