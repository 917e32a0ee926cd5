import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import {
  BufferGeometry,
  DoubleSide,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from 'three';
import type { Point } from '../layout/orbital-layout';
import type { Rgb } from './palette';

/** A position and a colour with its alpha. */
const STRIDE = 7;

/** Collects coloured vertices, so that any number of shapes becomes one draw call. */
export class Paint {
  private data = new Float32Array(256 * STRIDE);
  private length = 0;

  add({ x, y, z }: Point, color: Rgb, alpha: number): void {
    if (this.length === this.data.length) {
      const larger = new Float32Array(2 * this.length);
      larger.set(this.data);
      this.data = larger;
    }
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
}

export function Painted({ as, geometry, order, solid = false }: PaintedProps) {
  useGeometryLifetime(geometry);
  const shared = {
    geometry,
    renderOrder: order,
    frustumCulled: false,
    visible: hasVertices(geometry),
  };
  const material = (
    <shaderMaterial
      vertexShader={VERTEX}
      fragmentShader={FRAGMENT}
      side={DoubleSide}
      transparent
      depthWrite={solid}
      polygonOffset={solid}
      polygonOffsetFactor={1}
    />
  );
  return as === 'lines' ? (
    <lineSegments {...shared}>{material}</lineSegments>
  ) : (
    <mesh {...shared}>{material}</mesh>
  );
}
