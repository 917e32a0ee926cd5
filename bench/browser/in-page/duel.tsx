import type { RootState } from '@react-three/fiber';
import ForceGraph3D from '3d-force-graph';
import { createRoot } from 'react-dom/client';
import { Vector3, type Camera, type WebGLRenderer } from 'three';
import GraphCanvas, { type GraphCanvasProps } from '@/components/graph/graph-canvas';
import { bodyRadius } from '@/components/graph/scene/appearance';
import { layOut } from '@/components/graph/layout/orbital-layout';
import type { GraphShape } from '@/components/graph/layout/topology';

export type ContenderName = 'reference' | 'panel' | 'everyEdge';

interface Contender {
  host: HTMLElement;
  renderer: WebGLRenderer;
  camera: Camera;
  draw(): void;
}

const UP = new Vector3(0, 1, 0);
/** Radians that the camera covers in a block. */
const ARC = 0.15;

const contenders = new Map<ContenderName, Contender>();
const home = new Vector3();

const nextFrame = () => new Promise(requestAnimationFrame);

async function until(isDone: () => unknown) {
  while (!isDone()) await nextFrame();
}

function addHost() {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'position: fixed; inset: 0';
  return host;
}

async function mountPanel(props: GraphCanvasProps): Promise<Contender> {
  const host = addHost();
  const { gl, camera, advance } = await new Promise<RootState>((resolve) =>
    createRoot(host).render(<GraphCanvas {...props} onCreated={resolve} />),
  );
  await until(() => host.querySelector('[data-agent]'));
  return { host, renderer: gl, camera, draw: () => advance(performance.now()) };
}

/** Default spheres, lines and antialiasing, at our positions and sizes, through our camera. */
async function mountReference(graph: GraphShape, camera: Camera): Promise<Contender> {
  const host = addHost();
  const layout = layOut(graph);
  const nodes = layout.bodies.map((body) => {
    const { node, x, y, z } = body;
    return { id: node.id, x, y, z, fx: x, fy: y, fz: z, val: bodyRadius(body, layout) ** 3 };
  });
  const links = layout.links.map(({ edge }) => ({ source: edge.from, target: edge.to }));
  const reference = new ForceGraph3D(host).showNavInfo(false).nodeRelSize(1).cooldownTicks(0);
  await new Promise<void>((resolve) => reference.onEngineStop(resolve).graphData({ nodes, links }));
  // It never idles, and would take the processor from the others.
  reference.pauseAnimation();
  const renderer = reference.renderer();
  return { host, renderer, camera, draw: () => renderer.render(reference.scene(), camera) };
}

const duel = {
  async mount(json: string) {
    const graph = JSON.parse(json) as GraphShape;
    const panel = await mountPanel({ graph });
    await document.fonts.ready;
    home.copy(panel.camera.position);
    contenders.set('panel', panel);
    contenders.set('everyEdge', await mountPanel({ graph, everyEdge: true, antialias: true }));
    contenders.set('reference', await mountReference(graph, panel.camera));
  },

  /** Orbits for some frames with one contender on screen, and times each. */
  async orbit(name: ContenderName, round: number, frames: number) {
    const contender = contenders.get(name);
    if (!contender) throw new Error(`Mount the graph before drawing "${name}".`);
    const { host, renderer, camera, draw } = contender;
    for (const other of contenders.values())
      other.host.style.visibility = other === contender ? 'visible' : 'hidden';
    await nextFrame();
    await nextFrame();

    const gl = renderer.getContext();
    const times: number[] = [];
    for (let frame = 0; frame < frames; frame++) {
      const start = performance.now();
      camera.position.copy(home).applyAxisAngle(UP, (round + (frame + 0.5) / frames) * ARC);
      camera.lookAt(0, 0, 0);
      draw();
      // These two wait for the labels' style and layout, and for the last pixel.
      host.getBoundingClientRect();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      times.push(performance.now() - start);
    }
    await nextFrame();
    return times;
  },
};

declare global {
  interface Window {
    duel: typeof duel;
  }
}

window.duel = duel;
