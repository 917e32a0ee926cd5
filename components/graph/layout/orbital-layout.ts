import type { Zone } from '@/lib/contract/views/graph';
import { analyse, compareIds, type GraphShape, type Link, type Vertex } from './topology';

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Body extends Vertex, Point {}

/** A zone's wedge of the disc, between two angles. */
export interface Region {
  zone: Zone;
  count: number;
  start: number;
  end: number;
}

export interface Layout {
  /** Most connected first. */
  bodies: Body[];
  byId: Map<string, Body>;
  links: Link[];
  regions: Region[];
  /** Radii, innermost first. The rim is 1. */
  orbits: number[];
}

const REGION_ORDER: Zone[] = ['kernel', 'core', 'project', 'personal'];
const REGION_GAP = 0.07;
const HUB_ORBIT = 0.3;
const INNER_ORBIT = 0.5;
const CORE_ORBIT = 0.68;
const DISH_DEPTH = 0.1;

/** The disc is a shallow dish: its far side leans towards the camera, which offsets perspective. */
export function onDish(radius: number, angle: number): Point {
  return {
    x: radius * Math.cos(angle),
    y: DISH_DEPTH * (radius * radius - 1),
    z: radius * Math.sin(angle),
  };
}

/**
 * Closed form: a place follows from a node's rank in its zone, so the order of the input is
 * irrelevant, and a new agent shifts the others by about one place.
 */
export function layOut(graph: GraphShape): Layout {
  const { vertices, links } = analyse(graph);
  const orbitCount = Math.max(2, Math.round(Math.sqrt(vertices.length) / 2.2));
  const orbits = Array.from(
    { length: orbitCount },
    (_, index) => INNER_ORBIT + ((1 - INNER_ORBIT) * index) / (orbitCount - 1),
  );
  const inZone = (zone: Zone) => vertices.filter((vertex) => vertex.node.zone === zone);
  const regions = divideDisc(REGION_ORDER.map((zone) => ({ zone, count: inZone(zone).length })));

  const bodies: Body[] = [];
  const spread = (members: Vertex[], radius: number, start: number, end: number, phase = 0.5) => {
    // Alphabetical, so that a family of agents sits together and a name is easy to find.
    members.sort((a, b) => compareIds(a.node.id, b.node.id));
    members.forEach(({ node, degree, hub, peered, lot }, index) => {
      const { x, y, z } = onDish(
        radius,
        start + ((end - start) * (index + phase)) / members.length,
      );
      bodies.push({ node, degree, hub, peered, lot, x, y, z });
    });
  };

  const humans = inZone('human');
  spread(humans, humans.length > 1 ? HUB_ORBIT / 3 : 0, 0, 2 * Math.PI);
  for (const { zone, start, end } of regions) {
    const members = inZone(zone);
    const hubs = members.filter((vertex) => vertex.hub);
    const others = members.filter((vertex) => !vertex.hub);
    spread(hubs, zone === 'core' ? CORE_ORBIT : HUB_ORBIT, start, end);
    fillOrbits(others, orbits).forEach(({ radius, occupants }, index) =>
      spread(occupants, radius, start, end, index % 2 ? 0.62 : 0.38),
    );
  }

  // Ties go by lot, or the few labels of a large graph would all fall at the start of the alphabet.
  bodies.sort((a, b) => b.degree - a.degree || a.lot - b.lot || compareIds(a.node.id, b.node.id));
  return {
    bodies,
    byId: new Map(bodies.map((body) => [body.node.id, body])),
    links,
    regions,
    orbits,
  };
}

function divideDisc(zones: { zone: Zone; count: number }[]): Region[] {
  const present = zones.filter(({ count }) => count > 0);
  const population = present.reduce((sum, { count }) => sum + count, 0);
  // The constant part keeps a zone of one agent, or the core, wide enough to see.
  const weigh = ({ zone, count }: (typeof zones)[number]) =>
    count + population * (zone === 'core' ? 0.22 : 0.06);
  const total = present.reduce((sum, zone) => sum + weigh(zone), 0);

  let angle: number | undefined;
  return present.map((zone) => {
    const width = (2 * Math.PI * weigh(zone)) / total;
    // The kernel, often the most crowded, gets the near left. The core's box stands behind, hiding nothing.
    const start = angle ?? (zone.zone === 'core' ? 1.25 : 0.75) * Math.PI - width / 2;
    angle = start + width;
    return { ...zone, start: start + REGION_GAP / 2, end: angle - REGION_GAP / 2 };
  });
}

/** Peered agents first, from the inside out; an orbit takes a share in proportion to its length. */
function fillOrbits(members: Vertex[], orbits: number[]) {
  const queue = members
    .map((vertex) => ({ vertex, rank: vertex.lot + (vertex.peered ? 0 : 1) }))
    .sort((a, b) => a.rank - b.rank || compareIds(a.vertex.node.id, b.vertex.node.id))
    .map(({ vertex }) => vertex);
  const total = orbits.reduce((sum, radius) => sum + radius, 0);

  let covered = 0;
  let taken = 0;
  return orbits.map((radius) => {
    const first = taken;
    covered += radius;
    taken = Math.round((queue.length * covered) / total);
    return { radius, occupants: queue.slice(first, taken) };
  });
}
