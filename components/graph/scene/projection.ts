import { Matrix4, type Camera, type Object3D } from 'three';
import type { Spot } from '../layout/label-placement';
import { CORE, onLayer, type Body, type Layout, type Point } from '../layout/orbital-layout';

export interface Viewport {
  width: number;
  height: number;
}

export interface Stage {
  camera: Camera;
  /** Its vertical scale spaces the layers. */
  scene: Object3D;
  size: Viewport;
}

export const MIN_RADIUS_PIXELS = 1.1;
/** How far from a node a pointer may be, for small nodes and fingers. */
const SLACK_PIXELS = 10;

export const maxRadiusPixels = ({ height }: Viewport) => Math.max(18, height / 40);

/** Pixels that one world unit covers at a depth of one. */
export const focalLength = (camera: Camera, { height }: Viewport) =>
  (camera.projectionMatrix.elements[5] * height) / 2;

/** Of the core's box: the lid's four, then the base's. */
export const coreCorners = (lid: Point): Point[] =>
  [lid.y, lid.y - CORE.height].flatMap((y) =>
    [0, 1, 2, 3].map((corner) => onLayer({ y }, CORE.radius, ((corner + 0.2) * Math.PI) / 2)),
  );

/** Where things are on screen, for one position of the camera. */
export class Projection {
  private readonly matrix: Matrix4;
  private readonly size: Viewport;
  private readonly focal: number;
  private readonly maxRadius: number;

  constructor({ camera, scene, size }: Stage) {
    camera.updateMatrixWorld();
    this.matrix = new Matrix4()
      .multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
      .scale(scene.scale);
    this.size = size;
    this.focal = focalLength(camera, size);
    this.maxRadius = maxRadiusPixels(size);
  }

  /** Null behind the camera. The result may lie off screen. */
  point({ x, y, z }: Point, radius = 0): Spot | null {
    const m = this.matrix.elements;
    const depth = m[3] * x + m[7] * y + m[11] * z + m[15];
    if (depth <= 0) return null;
    const pixels = Math.max(
      MIN_RADIUS_PIXELS,
      Math.min((radius * this.focal) / depth, this.maxRadius),
    );
    return {
      x: ((1 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth) * this.size.width) / 2,
      y: ((1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth) * this.size.height) / 2,
      across: pixels,
      down: pixels,
    };
  }

  /** The box around some points. */
  around(points: Point[]): Spot | null {
    const spots = points.flatMap((point) => this.point(point) ?? []);
    if (spots.length === 0) return null;
    const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [across, down] = [(Math.max(...xs) - left) / 2, (Math.max(...ys) - top) / 2];
    return { x: left + across, y: top + down, across, down };
  }

  /** Null when none of it is on screen. */
  body(body: Body): Spot | null {
    const spot =
      body.node.zone === 'core' ? this.around(coreCorners(body)) : this.point(body, body.radius);
    return spot && this.shows(spot) ? spot : null;
  }

  shows({ x, y, across, down }: Spot): boolean {
    return x > -across && y > -down && x < this.size.width + across && y < this.size.height + down;
  }

  /** The node at a pixel, or else the nearest within reach. */
  pick(x: number, y: number, { bodies }: Layout): string | null {
    let best: string | null = null;
    let nearest = Infinity;
    for (const body of bodies) {
      const spot = this.body(body);
      if (!spot) continue;
      const distance = Math.hypot(spot.x - x, spot.y - y);
      const gap =
        body.node.zone === 'core'
          ? Math.max(0, Math.abs(spot.x - x) - spot.across, Math.abs(spot.y - y) - spot.down)
          : distance - spot.across;
      // Of the nodes that hold the pixel, the one whose centre is nearest.
      const score = gap < 0 ? -1 / (1 + distance) : gap;
      if (gap < SLACK_PIXELS && score < nearest) [best, nearest] = [body.node.id, score];
    }
    return best;
  }
}
