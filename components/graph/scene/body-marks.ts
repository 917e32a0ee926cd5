import { BufferAttribute, BufferGeometry, Sphere } from 'three';
import type { Body } from '../layout/orbital-layout';
import type { Rgb } from './palette';

export interface Mark {
  color: Rgb;
  alpha: number;
  radius: number;
  /** A `DISC`. */
  kind: number;
  /** An `OUTLINE`. */
  outline: number;
}

export type MarkOf = (body: Body) => Mark;

/** One vertex for each body, rewritten only when that body or the way of drawing them changes. */
export class BodyMarks {
  readonly geometry = new BufferGeometry();
  private readonly position: BufferAttribute;
  private readonly tint: BufferAttribute;
  private readonly shape: BufferAttribute;
  private bodies: Body[] = [];
  private markOf?: MarkOf;

  constructor(private readonly capacity: number) {
    const attribute = (size: number) =>
      new BufferAttribute(new Float32Array(capacity * size), size);
    [this.position, this.tint, this.shape] = [attribute(3), attribute(4), attribute(3)];
    this.geometry.attributes = { position: this.position, tint: this.tint, shape: this.shape };
    this.geometry.boundingSphere = new Sphere();
  }

  show(bodies: Body[], markOf: MarkOf): void {
    const known = markOf === this.markOf ? this.bodies : [];
    bodies.forEach((body, index) => {
      if (known[index] === body) return;
      const { color, alpha, radius, kind, outline } = markOf(body);
      // From the end backwards, so that the most connected are drawn on top.
      const vertex = this.capacity - 1 - index;
      this.position.setXYZ(vertex, body.x, body.y, body.z);
      this.tint.setXYZW(vertex, color[0], color[1], color[2], alpha);
      this.shape.setXYZ(vertex, radius, kind, outline);
    });
    for (const attribute of [this.position, this.tint, this.shape]) attribute.needsUpdate = true;
    this.geometry.setDrawRange(this.capacity - bodies.length, bodies.length);
    this.bodies = bodies;
    this.markOf = markOf;
  }
}
