import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { GraphNode } from '@/lib/contract/views/graph';
import { hubHeavy, route } from '@/test/graph/hub-heavy';
import { layOut, type Layout } from './orbital-layout';
import { MOST_REVISIONS, revise } from './revise';
import type { GraphShape } from './topology';

const graph = hubHeavy(400);
const layout = layOut(graph);

const edit = ({ nodes, edges }: GraphShape, id: string, change: Partial<GraphNode>) => ({
  nodes: nodes.map((node) => (node.id === id ? { ...node, ...change } : node)),
  edges,
});

const renewed = (after: Layout) =>
  after.bodies.filter((body, index) => body !== layout.bodies[index]).map(({ node }) => node.id);

/** All but the places, which depend on the order of the changes. */
const facts = ({ bodies, byId, links, counts }: Layout) => ({
  bodies: bodies
    .map(({ node, degree, hub, y }) => JSON.stringify([node, degree, hub, Number.isFinite(y)]))
    .sort(),
  indexed: byId.size === bodies.length && bodies.every((body) => byId.get(body.node.id) === body),
  links: links.map(({ edge, spoke }) => JSON.stringify([edge, spoke])).sort(),
  counts,
});

describe('revising a large layout', () => {
  it('renews only the agent that changed, in its place', () => {
    const after = revise(layout, edit(graph, 'agent-3', { status: 'draft' }));
    expect(renewed(after)).toEqual(['agent-3']);
    expect(after.links).toBe(layout.links);
    const before = layout.byId.get('agent-3')!;
    expect(after.byId.get('agent-3')).toEqual({
      ...before,
      node: { ...before.node, status: 'draft' },
    });
  });

  it('moves only the agent that changed zone, onto that layer', () => {
    const after = revise(layout, edit(graph, 'agent-3', { zone: 'personal' }));
    expect(renewed(after)).toEqual(['agent-3']);
    expect(after.layers).toBe(layout.layers);
    expect(after.byId.get('agent-3')?.y).toBe(layout.byId.get('agent-7')?.y);
  });

  it('lays everything out again once many have moved', () => {
    let after = layout;
    for (let index = 0; index <= MOST_REVISIONS; index++) {
      const nodes = [...after.graph.nodes, { id: `new-${index}`, zone: 'project' as const }];
      after = revise(after, { nodes, edges: graph.edges });
    }
    expect(after).toEqual(layOut(after.graph));
  });

  it('holds the same agents and routes as a fresh layout, after any changes', () => {
    const id = fc.oneof(
      fc.nat(5).map((n) => `agent-${n}`),
      fc.constantFrom('new', 'lead'),
    );
    const zone = fc.constantFrom('kernel', 'project', 'personal');
    const kind = fc.constantFrom('put', 'remove', 'connect', 'disconnect');
    const steps = fc.array(fc.record({ kind, id, other: id, zone }), { maxLength: 12 });
    const property = fc.property(steps, (changes) => {
      let after = layout;
      for (const { kind, id, other, zone } of changes) {
        let { nodes, edges } = after.graph;
        if (kind === 'put' || kind === 'remove') nodes = nodes.filter((node) => node.id !== id);
        if (kind === 'put') nodes = nodes.toSpliced(9, 0, { id, zone });
        if (kind === 'connect') edges = edges.toSpliced(9, 0, route(id, other));
        if (kind === 'disconnect') edges = edges.filter(({ from }) => from !== id);
        after = revise(after, { nodes, edges });
      }
      expect(facts(after)).toEqual(facts(layOut(after.graph)));
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });
});
