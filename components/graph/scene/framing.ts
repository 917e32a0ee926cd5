import { MathUtils, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { onLayer, type Body, type Layout, type Point } from '../layout/orbital-layout';
import { coreCorners, Projection, type Stage, type Viewport } from './projection';

/** A long lens, so that the top layer is not seen much flatter than the bottom one. */
export const LENS = { fov: 9, near: 0.1, far: 120 };

/** How far a layer's side reaches below it. */
export const LAYER_THICKNESS = 0.085;

/** The sine of the camera's elevation. */
const TILT = { least: 0.2, most: 0.62 };
/** Pixels between two agents at which their labels fit. */
const ROOMY_PIXELS = 150;

export interface View {
  target: Vector3;
  distance: number;
  /** Radians above the layers. */
  elevation: number;
}

/** The vertical scale at which the layers just clear each other on screen. */
export const riseOf = ({ elevation }: View) => Math.tan(elevation);

export function look({ camera, scene }: Omit<Stage, 'size'>, view: View): void {
  const { target, distance, elevation } = view;
  scene.scale.setY(riseOf(view));
  camera.position.setFromSphericalCoords(distance, Math.PI / 2 - elevation, 0).add(target);
  camera.lookAt(target);
}

/** What must be on screen, whichever way the graph is turned. */
export function outlineOf({ layers }: Pick<Layout, 'layers'>, summit: number): Point[] {
  const rims = layers.flatMap(({ zone, y, radius }) =>
    zone === 'core'
      ? // With room for its label.
        [...coreCorners({ x: 0, y, z: 0 }), { x: 0, y: y - 2.6 * radius, z: 0 }]
      : Array.from({ length: 24 }, (_, index) =>
          onLayer({ y: y - LAYER_THICKNESS }, radius, (index * Math.PI) / 12),
        ),
  );
  return [...rims, { x: -0.2, y: summit, z: 0 }, { x: 0.2, y: summit + 0.05, z: 0 }];
}

/** Tilts the stack to the shape of the canvas, then backs off until it just fits. */
export function wholeView(outline: Point[], size: Viewport): View {
  const camera = new PerspectiveCamera(LENS.fov, size.width / size.height, LENS.near, LENS.far);
  const stage = { camera, scene: new Object3D(), size };
  const margin = Math.min(size.width, size.height) / 36;
  const view = { target: new Vector3(), distance: 20, elevation: 0.4 };
  let middle = Math.max(...outline.map(({ y }) => y)) / 2;

  for (let pass = 0; pass < 16; pass++) {
    look(stage, { ...view, target: view.target.setY(middle * riseOf(view)) });
    const box = new Projection(stage).around(outline);
    if (!box) break;
    const wide = box.across / (size.width / 2 - margin);
    const tall = box.down / (size.height / 2 - margin);
    const sine = Math.sin(view.elevation);
    const tilt = MathUtils.clamp((sine * wide) / tall, TILT.least, TILT.most);
    middle += (size.height / 2 - box.y) / (pixelsPerUnit(view, size) * sine);
    view.distance *= Math.max(wide, (tall * tilt) / sine);
    view.elevation = Math.asin(tilt);
  }
  view.target.setY(middle * riseOf(view));
  return view;
}

const pixelsPerUnit = ({ distance }: View, { height }: Viewport) =>
  height / (2 * distance * Math.tan(MathUtils.degToRad(LENS.fov / 2)));

/**
 * Close enough to read an agent's neighbours. A hub's routes go everywhere, so it keeps the whole
 * view. With `top`, the agent is shown that many pixels from the top of the canvas.
 */
export function agentView(
  body: Body,
  layout: Layout,
  whole: View,
  size: Viewport,
  top?: number,
): View {
  const { orbits = [], radius = 1 } =
    layout.layers.find(({ zone }) => zone === body.node.zone) ?? {};
  const apart = (radius / (orbits.length + 0.5)) * pixelsPerUnit(whole, size);
  const zoom = body.hub
    ? 1
    : Math.max(1.12, Math.min(ROOMY_PIXELS / apart, layout.large ? 30 : 1.25));
  const view = { ...whole, distance: whole.distance / zoom };
  const agent = new Vector3(body.x, body.y * riseOf(whole), body.z);
  if (top !== undefined) {
    const drop = (size.height / 2 - top) / pixelsPerUnit(view, size);
    const up = new Vector3(0, Math.cos(whole.elevation), -Math.sin(whole.elevation));
    return { ...view, target: agent.addScaledVector(up, -drop) };
  }
  // Short of centring it, which would leave half the canvas empty beside an agent on the rim.
  return { ...view, target: whole.target.clone().lerp(agent, body.hub ? 0 : 1 - 0.7 / zoom) };
}
