import { useFrame } from '@react-three/fiber';
import { useMemo, useRef } from 'react';
import {
  BufferAttribute,
  DoubleSide,
  Float32BufferAttribute,
  Vector3,
  type ShaderMaterial,
} from 'three';
import { hasVertices, Paint, Painted, useGeometryLifetime } from './painted';

/** Each holds pairs of vertices. */
export interface Strokes {
  segments: Paint;
  /** A point behind the arrowhead, then its tip. */
  arrows?: Paint;
}

/** In pixels from the tip. */
const WING = { back: -7, out: 3.2 };

/** A quad for each segment and each wing of an arrow. The shader gives it its width on screen. */
function toRibbons({ segments, arrows = new Paint() }: Strokes) {
  const paint = new Paint();
  const headings: number[] = [];
  const offsets: number[] = [];
  const heading = new Vector3();
  const end = (source: Paint, vertex: number, along = 0, out = 0) => {
    const first = vertex - (vertex % 2);
    heading
      .copy(source.pointAt(first + 1))
      .sub(source.pointAt(first))
      .setLength(0.001);
    for (const side of [-1, 1]) {
      paint.copy(source, vertex);
      headings.push(heading.x, heading.y, heading.z);
      offsets.push(along, out, side);
    }
  };
  for (let vertex = 0; vertex < segments.count; vertex++) end(segments, vertex);
  for (let tip = 1; tip < arrows.count; tip += 2) {
    for (const out of [WING.out, -WING.out]) {
      end(arrows, tip);
      end(arrows, tip, WING.back, out);
    }
  }
  const corners = new Uint32Array(paint.count * 1.5);
  for (let at = 0; at < paint.count; at += 4)
    corners.set([at, at + 1, at + 2, at + 2, at + 1, at + 3], at * 1.5);
  return paint
    .toGeometry()
    .setAttribute('heading', new Float32BufferAttribute(headings, 3))
    .setAttribute('offset', new Float32BufferAttribute(offsets, 3))
    .setIndex(new BufferAttribute(corners, 1));
}

const VERTEX = `
  uniform vec3 screen;
  uniform float width;
  attribute vec4 tint;
  attribute vec3 heading;
  attribute vec3 offset;
  varying vec4 vTint;
  varying vec2 vAcross;
  void main() {
    mat4 toClip = projectionMatrix * modelViewMatrix;
    vec4 here = toClip * vec4(position, 1.0);
    vec4 step = toClip * vec4(heading, 0.0);
    vec2 along = normalize((step.xy * here.w - here.xy * step.w) * screen.xy);
    float reach = (width * screen.z + 1.0) / 2.0;
    float out_ = offset.y + offset.z * reach / screen.z;
    vec2 pixels = along * offset.x + vec2(-along.y, along.x) * out_;
    vTint = tint;
    vAcross = vec2(offset.z * reach, reach);
    gl_Position = here + vec4(2.0 * pixels / screen.xy * here.w, 0.0, 0.0);
  }`;

const FRAGMENT = `
  varying vec4 vTint;
  varying vec2 vAcross;
  void main() {
    gl_FragColor = vec4(vTint.rgb, vTint.a * clamp(vAcross.y - abs(vAcross.x), 0.0, 1.0));
  }`;

interface RibbonsProps {
  strokes: Strokes;
  order: number;
  /** In pixels. */
  width?: number;
  visible?: boolean;
}

/** Lines with smooth edges and arrowheads. They spare the whole canvas the cost of multisampling. */
export function Ribbons({ strokes, order, width = 1, visible = true }: RibbonsProps) {
  const geometry = useMemo(() => toRibbons(strokes), [strokes]);
  const uniforms = useMemo(() => ({ screen: { value: new Vector3() }, width: { value: 1 } }), []);
  const material = useRef<ShaderMaterial>(null);
  useGeometryLifetime(geometry);
  useFrame(({ size, gl }) => {
    const { screen, width: thickness } = material.current?.uniforms ?? {};
    if (!screen || !thickness) return;
    (screen.value as Vector3).set(size.width, size.height, gl.getPixelRatio());
    thickness.value = width * Math.max(1, size.height / 1200);
  });
  return (
    <mesh
      geometry={geometry}
      renderOrder={order}
      frustumCulled={false}
      visible={visible && hasVertices(geometry)}
    >
      <shaderMaterial
        ref={material}
        uniforms={uniforms}
        vertexShader={VERTEX}
        fragmentShader={FRAGMENT}
        side={DoubleSide}
        forceSinglePass
        transparent
        depthWrite={false}
      />
    </mesh>
  );
}

/** One pixel wide, with jagged edges and no arrowheads, at a fraction of the cost of ribbons. */
export function Hairlines({ strokes, order, visible }: Omit<RibbonsProps, 'width'>) {
  const geometry = useMemo(() => strokes.segments.toGeometry(), [strokes]);
  return <Painted as="lines" geometry={geometry} order={order} visible={visible} />;
}
