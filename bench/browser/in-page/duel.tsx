import type { CameraControlsImpl } from '@react-three/drei';
import type { RootState } from '@react-three/fiber';
import ForceGraph3D from '3d-force-graph';
import { createRoot } from 'react-dom/client';
import { Vector3, type WebGLRenderer } from 'three';
import GraphCanvas, { type GraphCanvasProps } from '@/components/graph/graph-canvas';
import { layOut } from '@/components/graph/layout/orbital-layout';
import type { GraphShape } from '@/components/graph/layout/topology';

export type ContenderName = 'reference' | 'panel' | 'everyEdge';

interface Contender {
  host: HTMLElement;
  renderer: WebGLRenderer;
  /** Draws the graph from this many radians around it. */
  draw(angle: number): void;
}

const UP = new Vector3(0, 1, 0);
/** Radians that the camera covers in a block. */
const ARC = 0.15;
const QUIET_MS = 200;

const contenders = new Map<ContenderName, Contender>();

const nextFrame = () => new Promise(requestAnimationFrame);

async function until(isDone: () => unknown) {
  while (!isDone()) await nextFrame();
}

function addHost() {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'position: fixed; inset: 0';
  return host;
}

async function mountPanel(props: GraphCanvasProps): Promise<Contender & { state: RootState }> {
  const host = addHost();
  const { get } = await new Promise<RootState>((resolve) =>
    createRoot(host).render(<GraphCanvas {...props} fullResolution onCreated={resolve} />),
  );
  await until(() => host.querySelector('[data-agent]'));
  const state = get();
  const draw = (angle: number) => {
    void (get().controls as CameraControlsImpl).rotateAzimuthTo(angle);
    state.advance(performance.now());
  };
  return { host, renderer: state.gl, state, draw };
}

/** Default spheres, lines and antialiasing, at our positions and sizes, through our camera. */
async function mountReference(graph: GraphShape, panel: RootState): Promise<Contender> {
  const host = addHost();
  const layout = layOut(graph);
  const nodes = layout.bodies.map((body) => {
    const { node, x, z, radius } = body;
    const y = body.y * panel.scene.scale.y;
    return { id: node.id, x, y, z, fx: x, fy: y, fz: z, val: radius ** 3 };
  });
  const links = layout.links.map(({ edge }) => ({ source: edge.from, target: edge.to }));
  const reference = new ForceGraph3D(host).showNavInfo(false).nodeRelSize(1).cooldownTicks(0);
  await new Promise<void>((resolve) => reference.onEngineStop(resolve).graphData({ nodes, links }));
  // It never idles, and would take the processor from the others.
  reference.pauseAnimation();
  const renderer = reference.renderer();
  const [home, camera] = [panel.camera.clone(), panel.camera.clone()];
  const draw = (angle: number) => {
    camera.position.copy(home.position).applyAxisAngle(UP, angle);
    camera.quaternion.setFromAxisAngle(UP, angle).multiply(home.quaternion);
    renderer.render(reference.scene(), camera);
  };
  return { host, renderer, draw };
}

/** Waits for the last pixel of all that has been drawn. */
function finish(renderer: WebGLRenderer) {
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

/** Waits until no contender draws by itself any more, so that none takes the processor from another. */
async function quiet() {
  const drawn = () =>
    [...contenders.values()].map(({ renderer }) => renderer.info.render.frame).join();
  for (let before = ''; before !== drawn();) {
    before = drawn();
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    await nextFrame();
    for (const { renderer } of contenders.values()) finish(renderer);
  }
}

const duel = {
  async mount(json: string) {
    const graph = JSON.parse(json) as GraphShape;
    const panel = await mountPanel({ graph });
    await document.fonts.ready;
    contenders.set('panel', panel);
    const { large } = layOut(graph);
    contenders.set('everyEdge', await mountPanel({ graph, everyEdge: true, antialias: large }));
    contenders.set('reference', await mountReference(graph, panel.state));
  },

  /** Leaves one contender on screen. */
  show(name: ContenderName) {
    for (const [each, { host }] of contenders)
      host.style.visibility = each === name ? 'visible' : 'hidden';
  },

  /** Orbits for some frames, and times each. */
  async orbit(name: ContenderName, round: number, frames: number) {
    const contender = contenders.get(name);
    if (!contender) throw new Error(`Mount the graph before drawing "${name}".`);
    const { host, renderer, draw } = contender;
    await quiet();

    const times: number[] = [];
    for (let frame = 0; frame < frames; frame++) {
      const start = performance.now();
      draw((round + (frame + 0.5) / frames) * ARC);
      // This waits for the labels' style and layout.
      host.getBoundingClientRect();
      finish(renderer);
      times.push(performance.now() - start);
    }
    return times;
  },
};

declare global {
  interface Window {
    duel: typeof duel;
  }
}

window.duel = duel;
