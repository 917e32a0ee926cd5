import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { GraphNode } from '@/lib/contract/views/graph';
import { hubHeavy, route } from '@/test/graph/hub-heavy';
import { withinBudget } from './edge-budget';
import { filterNodes } from './graph-filter';
import { LabelBoard, overlaps } from './label-placement';
import { layOut, type Point } from './orbital-layout';

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe('the orbital layout', () => {
  const graph = hubHeavy(80);
  const layout = layOut(graph);

  it('does not depend on the order of its input', () => {
    expect(
      layOut({ nodes: graph.nodes.toReversed(), edges: graph.edges.toReversed() }).bodies,
    ).toEqual(layout.bodies);
  });

  it('stacks kernel, project and personal, with the human above', () => {
    expect(layout.layers.map(({ zone }) => zone)).toEqual(['kernel', 'project', 'personal']);
    const heights = [...layout.layers, layout.byId.get('human')!].map(({ y }) => y);
    expect(heights).toEqual([...new Set(heights)].toSorted((a, b) => a - b));
  });

  it('keeps every agent on the disc of its zone, and apart from the others', () => {
    for (const body of layout.bodies.filter(({ node }) => node.zone !== 'human')) {
      const { y, radius } = layout.layers.find(({ zone }) => zone === body.node.zone)!;
      expect(body.y).toBe(y);
      expect(Math.hypot(body.x, body.z)).toBeLessThan(radius);
      const others = layout.bodies.filter((other) => other !== body);
      expect(Math.min(...others.map((other) => distance(body, other)))).toBeGreaterThan(0.12);
    }
  });

  it('puts hubs innermost, then peered agents, then the rest', () => {
    const members = layout.bodies.filter(({ node }) => node.zone === 'kernel');
    const radii = (hub: boolean, peered: boolean) =>
      members
        .filter((body) => body.hub === hub && body.peered === peered)
        .map(({ x, z }) => Math.hypot(x, z));
    expect(radii(true, false)).toHaveLength(1);
    expect(Math.max(...radii(true, false))).toBeLessThan(Math.min(...radii(false, true)));
    expect(Math.max(...radii(false, true))).toBeLessThanOrEqual(
      Math.min(...radii(false, false)) + 1e-9,
    );
  });

  it.each([25, 80, 1000])('barely moves %i agents when one is added', (count) => {
    const before = layOut(hubHeavy(count));
    const after = layOut(hubHeavy(count + 1));
    const moves = before.bodies.map((body) => distance(body, after.byId.get(body.node.id)!));
    expect(mean(moves)).toBeLessThan(1 / Math.sqrt(count));
  });

  it('copes with no nodes, loops and unknown ends', () => {
    expect(layOut({ nodes: [], edges: [] }).bodies).toEqual([]);
    const lone = layOut({
      nodes: [{ id: 'a', zone: 'project' }],
      edges: [route('a', 'a'), route('a', 'b')],
    });
    expect(lone.links).toEqual([]);
    expect(lone.bodies.map(({ x, y, z }) => Number.isFinite(x + y + z))).toEqual([true]);
  });
});

describe('the edge budget', () => {
  it('keeps every route of a small graph', () => {
    const { links } = layOut(hubHeavy(80));
    expect(withinBudget(links)).toEqual(links);
  });

  it('keeps nearly the same sample when an agent is added', () => {
    const kept = (count: number) =>
      withinBudget(layOut(hubHeavy(count)).links, 100).map(({ edge }) => `${edge.from} ${edge.to}`);
    expect(new Set([...kept(2001), ...kept(2002)]).size).toBeLessThanOrEqual(101);
  });

  it('drops spokes, then samples', () => {
    const kept = withinBudget(layOut(hubHeavy(10_000)).links, 500);
    expect(kept).toHaveLength(500);
    expect(kept.some((link) => link.spoke)).toBe(false);
  });
});

describe('label placement', () => {
  it('never overlaps two labels or leaves the screen', () => {
    const request = fc.record({
      x: fc.integer({ min: -50, max: 650 }),
      y: fc.integer({ min: -50, max: 450 }),
      across: fc.nat(20),
      down: fc.nat(20),
      width: fc.integer({ min: 10, max: 200 }),
      height: fc.constant(16),
    });
    const property = fc.property(fc.array(request, { maxLength: 120, size: 'max' }), (requests) => {
      const board = new LabelBoard(600, 400);
      const boxes = requests.flatMap((each) => board.place(each, each) ?? []);
      return boxes.every(
        (box, index) =>
          box.x >= 0 &&
          box.y >= 0 &&
          box.x + box.width <= 600 &&
          box.y + box.height <= 400 &&
          !boxes.slice(0, index).some((other) => overlaps(box, other)),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('tries another side when the first is taken', () => {
    const board = new LabelBoard(200, 200);
    const request = { x: 100, y: 100, across: 5, down: 5, width: 60, height: 16 };
    expect(board.place(request, request)?.y).toBeGreaterThan(100);
    expect(board.place(request, request)?.y).toBeLessThan(100);
  });
});

describe('filters', () => {
  const nodes: GraphNode[] = [
    { id: 'scribe', zone: 'kernel', tier: 'free', description: 'Keeps the résumé' },
    { id: 'resume', zone: 'personal', tier: 'pro' },
    { id: 'audit', zone: 'project', tier: 'full' },
  ];
  const find = (filter: object) =>
    filterNodes(nodes, { query: '', zones: [], tier: '', ...filter }, ['free', 'pro', 'full']).map(
      ({ id }) => id,
    );

  it('ignores accents and case, and ranks names first', () => {
    expect(find({ query: 'RÉSUMÉ' })).toEqual(['resume', 'scribe']);
  });

  it('counts lower tiers as unlocked, and combines with zones', () => {
    expect(find({ tier: 'pro' })).toEqual(['scribe', 'resume']);
    expect(find({ tier: 'pro', zones: ['kernel', 'project'] })).toEqual(['scribe']);
  });
});
