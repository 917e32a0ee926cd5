import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import { BufferGeometry, DoubleSide, Float32BufferAttribute } from 'three';
import type { Point } from '@/lib/layout/orbital-layout';
import type { Rgb } from './palette';

/** Collects coloured vertices, so that any number of shapes becomes one draw call. */
export class Paint {
  private readonly positions: number[] = [];
  private readonly tints: number[] = [];

  add({ x, y, z }: Point, color: Rgb, alpha: number): void {
    this.positions.push(x, y, z);
    this.tints.push(color[0], color[1], color[2], alpha);
  }

  toGeometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('tint', new Float32BufferAttribute(this.tints, 4));
  }
}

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
    visible: !!geometry.attributes.position?.count,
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
