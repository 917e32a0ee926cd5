import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, Sphere } from 'three';
import type { Point } from '../layout/orbital-layout';
import type { Rgb } from './palette';

/** A position and a colour with its alpha. */
const STRIDE = 7;

/** Collects coloured vertices, so that any number of shapes becomes one draw call. */
export class Paint {
  private data = new Float32Array(256 * STRIDE);
  private length = 0;

  get count(): number {
    return this.length / STRIDE;
  }

  pointAt(vertex: number): Point {
    const at = vertex * STRIDE;
    return { x: this.data[at] ?? 0, y: this.data[at + 1] ?? 0, z: this.data[at + 2] ?? 0 };
  }

  /** Adds a vertex of another paint. */
  copy({ data }: Paint, vertex: number): void {
    this.makeRoom();
    for (let at = vertex * STRIDE; at < (vertex + 1) * STRIDE; at++)
      this.data[this.length++] = data[at] ?? 0;
  }

  add({ x, y, z }: Point, color: Rgb, alpha: number): void {
    this.makeRoom();
    const { data, length: at } = this;
    data[at] = x;
    data[at + 1] = y;
    data[at + 2] = z;
    data[at + 3] = color[0];
    data[at + 4] = color[1];
    data[at + 5] = color[2];
    data[at + 6] = alpha;
    this.length += STRIDE;
  }

  toGeometry(): BufferGeometry {
    const buffer = new InterleavedBuffer(this.data.subarray(0, this.length), STRIDE);
    const geometry = new BufferGeometry();
    // Nothing is culled or sorted by distance, so three need not walk the vertices to find this.
    geometry.boundingSphere = new Sphere();
    return geometry
      .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute('tint', new InterleavedBufferAttribute(buffer, 4, 3));
  }

  private makeRoom(): void {
    if (this.length < this.data.length) return;
    const larger = new Float32Array(2 * this.length);
    larger.set(this.data);
    this.data = larger;
  }
}

export const hasVertices = (geometry: BufferGeometry) => !!geometry.attributes.position?.count;

/** Asks for a frame when the geometry changes, and frees the one it replaces. */
export function useGeometryLifetime(geometry: BufferGeometry): void {
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    invalidate();
    return () => geometry.dispose();
  }, [geometry, invalidate]);
}

const VERTEX = `
  attribute vec4 tint;
  varying vec4 vTint;
  void main() {
    vTint = tint;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const FRAGMENT = `
  varying vec4 vTint;
  void main() { gl_FragColor = vTint; }`;

interface PaintedProps {
  as: 'lines' | 'triangles';
  geometry: BufferGeometry;
  order: number;
  /** Hides what is behind it. */
  solid?: boolean;
  visible?: boolean;
}

/** Triangles are seen only from the side on which their corners run anticlockwise. */
export function Painted({ as, geometry, order, solid = false, visible = true }: PaintedProps) {
  useGeometryLifetime(geometry);
  const shared = {
    geometry,
    renderOrder: order,
    frustumCulled: false,
    visible: visible && hasVertices(geometry),
  };
  const material = (
    <shaderMaterial
      vertexShader={VERTEX}
      fragmentShader={FRAGMENT}
      transparent
      depthWrite={solid}
      polygonOffset={solid}
      polygonOffsetFactor={2}
    />
  );
  return as === 'lines' ? (
    <lineSegments {...shared}>{material}</lineSegments>
  ) : (
    <mesh {...shared}>{material}</mesh>
  );
}
