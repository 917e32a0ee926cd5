import { useFrame } from '@react-three/fiber';
import { useRef } from 'react';
import { Float32BufferAttribute, type BufferGeometry, type ShaderMaterial } from 'three';
import { hasVertices, useGeometryLifetime, type Paint } from './painted';
import { focalLength, maxRadiusPixels, MIN_RADIUS_PIXELS } from './projection';

export const DISC = { solid: 0, hollow: 1, ring: 2, glow: 3 };

export const OUTLINE = { circle: 0, diamond: 1, square: 2 };

/** `shapes` holds a radius, a `DISC` kind and an `OUTLINE` for each vertex. */
export const discGeometry = (paint: Paint, shapes: number[]) =>
  paint.toGeometry().setAttribute('shape', new Float32BufferAttribute(shapes, 3));

const VERTEX = `
  uniform float focal;
  uniform float most;
  uniform float ratio;
  attribute vec4 tint;
  attribute vec3 shape;
  varying vec4 vTint;
  varying vec3 vShape;
  void main() {
    vec4 eye = modelViewMatrix * vec4(position, 1.0);
    float limit = most * (shape.y > 1.5 ? 1.6 : 1.0);
    float radius = clamp(shape.x * focal / -eye.z, ${MIN_RADIUS_PIXELS}, limit) * ratio;
    vTint = tint;
    vShape = vec3(radius, shape.yz);
    gl_PointSize = 2.0 * radius + 1.0;
    gl_Position = projectionMatrix * eye;
  }`;

const FRAGMENT = `
  uniform float ratio;
  varying vec4 vTint;
  varying vec3 vShape;
  void main() {
    vec2 offset = gl_PointCoord * 2.0 - 1.0;
    vec2 far = abs(offset);
    float reach = vShape.z < 0.5 ? length(offset) * 1.12 : vShape.z < 1.5 ? (far.x + far.y) * 0.94 : max(far.x, far.y) * 1.28;
    float inside = (1.0 - max(reach, length(offset))) * (vShape.x + 0.5);
    float cover = clamp(inside, 0.0, 1.0);
    float band = clamp(2.6 * ratio - inside, 0.0, 1.0);
    float depth = max(inside, 0.0) / vShape.x;
    float body = vShape.y < 0.5 ? 1.0 : vShape.y < 1.5 ? max(band, 0.15) : vShape.y < 2.5 ? band : depth * depth;
    float shade = vShape.y < 0.5 ? 1.0 - 0.13 * (offset.x * 0.5 + offset.y) : 1.0;
    gl_FragColor = vec4(vTint.rgb * shade, vTint.a * cover * body);
  }`;

const UNIFORMS = { focal: { value: 1 }, ratio: { value: 1 }, most: { value: 1 } };

interface DiscsProps {
  geometry: BufferGeometry;
  order: number;
  visible?: boolean;
}

/** Any number of round marks in one draw call. */
export function Discs({ geometry, order, visible = true }: DiscsProps) {
  const material = useRef<ShaderMaterial>(null);
  useGeometryLifetime(geometry);
  useFrame(({ camera, size, gl }) => {
    const { focal, ratio, most } = material.current?.uniforms ?? {};
    if (!focal || !ratio || !most) return;
    most.value = maxRadiusPixels(size);
    focal.value = focalLength(camera, size);
    ratio.value = gl.getPixelRatio();
  });

  return (
    <points
      geometry={geometry}
      renderOrder={order}
      frustumCulled={false}
      visible={visible && hasVertices(geometry)}
    >
      <shaderMaterial
        ref={material}
        uniforms={UNIFORMS}
        vertexShader={VERTEX}
        fragmentShader={FRAGMENT}
        transparent
        depthWrite={false}
      />
    </points>
  );
}
