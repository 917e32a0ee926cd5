import { MathUtils, Vector3, type Camera } from 'three';
import type { Body, Layout, Point } from '../layout/orbital-layout';
import type { MarkedSession } from '../live/session-marks';
import type { UseCounts } from '../live/use-agent-use';

/** Which nodes stand out. */
export interface Emphasis {
  /** The hovered node, or else the selected one. */
  focus: string | null;
  selected: string | null;
  /** The focus and the ends of its routes. */
  lit: ReadonlySet<string> | null;
  /** What passes the filters; null when there are none. */
  matches: ReadonlySet<string> | null;
  working: ReadonlySet<string>;
  /** The sessions that have loaded each agent, the most urgent first. */
  loaded: ReadonlyMap<string, MarkedSession[]>;
  /** In a replay, the agent that has just been loaded. */
  latest?: string;
  /** Set when the graph is coloured by use. */
  use?: UseCounts;
  labelled: 'all' | 'in-play';
}

export interface Viewport {
  width: number;
  height: number;
}

export const CORE_SIZE = 0.2;

/** A large graph trades curves, fills and antialiasing for speed. */
export const isLarge = (layout: Layout) => layout.bodies.length > 300;

export type Prominence = Pick<Emphasis, 'lit' | 'matches'>;

export const isProminent = (id: string, { lit, matches }: Prominence) =>
  (lit ?? matches)?.has(id) ?? true;

/** In world units. */
export function bodyRadius(body: Body, layout: Layout): number {
  if (body.node.zone === 'core') return CORE_SIZE * 0.85;
  if (body.hub) return isLarge(layout) ? 0.018 : 0.038;
  const base = MathUtils.clamp(0.125 / Math.sqrt(layout.bodies.length), 0.0028, 0.019);
  return base * (1 + Math.min(body.degree, 16) / 24);
}

/** Pixels that one world unit covers at a depth of one. */
export const focalLength = (camera: Camera, { height }: Viewport) =>
  (camera.projectionMatrix.elements[5] * height) / 2;

export const MAX_RADIUS_PIXELS = 24;

const scratch = new Vector3();

/** Null when off screen. `scale` is pixels per world unit at that point. */
export function project(point: Point, camera: Camera, viewport: Viewport) {
  const depth = -scratch.copy(point).applyMatrix4(camera.matrixWorldInverse).z;
  scratch.applyMatrix4(camera.projectionMatrix);
  if (depth <= 0 || Math.abs(scratch.x) > 1 || Math.abs(scratch.y) > 1) return null;
  return {
    x: ((scratch.x + 1) * viewport.width) / 2,
    y: ((1 - scratch.y) * viewport.height) / 2,
    scale: focalLength(camera, viewport) / depth,
  };
}

export function projectBody(body: Body, layout: Layout, camera: Camera, viewport: Viewport) {
  const spot = project(body, camera, viewport);
  if (!spot) return null;
  const radius = bodyRadius(body, layout) * spot.scale;
  return {
    x: spot.x,
    y: spot.y,
    radius: body.node.zone === 'core' ? radius : Math.min(radius, MAX_RADIUS_PIXELS),
  };
}

/** The node under a pixel, with some slack for small nodes and fingers. */
export function pick(
  x: number,
  y: number,
  layout: Layout,
  camera: Camera,
  viewport: Viewport,
): string | null {
  let best: string | null = null;
  let nearest = 10;
  for (const body of layout.bodies) {
    const spot = projectBody(body, layout, camera, viewport);
    const distance = spot ? Math.hypot(spot.x - x, spot.y - y) - spot.radius : Infinity;
    if (distance < nearest) [best, nearest] = [body.node.id, distance];
  }
  return best;
}
