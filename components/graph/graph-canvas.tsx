'use client';

import { PerformanceMonitor } from '@react-three/drei';
import { Canvas, type RootState } from '@react-three/fiber';
import clsx from 'clsx';
import { useMemo, useState, type KeyboardEvent } from 'react';
import { t } from '@/lib/client/words';
import type { Activity } from '@/lib/contract/views/graph';
import { layOut } from './layout/orbital-layout';
import { revise } from './layout/revise';
import { neighbourhood, type GraphShape } from './layout/topology';
import { sessionsByAgent } from './live/session-marks';
import type { Emphasis } from './scene/appearance';
import { CameraRig, FixedCamera } from './scene/camera-rig';
import { CoreBox } from './scene/core-box';
import { LENS } from './scene/framing';
import { Labels } from './scene/labels';
import { Layers } from './scene/layers';
import { Nodes } from './scene/nodes';
import { usePalette } from './scene/palette';
import { Picking } from './scene/picking';
import { useQuality } from './scene/use-quality';
import { Routes } from './scene/routes';
import { Signals } from './scene/signals';

export interface GraphCanvasProps extends Partial<Pick<Emphasis, 'use' | 'latest' | 'labelled'>> {
  graph: GraphShape;
  activity?: Activity;
  selected?: string | null;
  onSelect?: (id: string | null) => void;
  /** The nodes that pass the filters; the rest fade. */
  matches?: ReadonlySet<string> | null;
  /** False for a fixed picture that takes no pointer and no keys. */
  interactive?: boolean;
  labelScale?: number;
  /** False while `activity` is not the present, so that signals do not all fly when it returns. */
  signals?: boolean;
  /** Ignores the edge budget. */
  everyEdge?: boolean;
  /** Multisamples the canvas, which smooths the straight routes of a large graph. */
  antialias?: boolean;
  /** Keeps every pixel while it moves, however slow the frames. */
  fullResolution?: boolean;
  /** Each change puts the camera back. */
  resetCount?: number;
  /** Hands over the renderer and the camera, to drive frames from outside. */
  onCreated?: (state: RootState) => void;
}

const INSTRUCTIONS = t('graph.keyboard-help');

/** Each layout is made from the one before, so that a change touches only what it concerns. */
function useLayout(graph: GraphShape) {
  const [last, setLast] = useState(() => layOut(graph));
  const layout = revise(last, graph);
  if (layout !== last) setLast(layout);
  return layout;
}

/** Fills its parent. It brings three.js with it: load it through `lazy-graph-canvas`. */
export default function GraphCanvas(props: GraphCanvasProps) {
  const { graph, activity, onSelect, onCreated, matches = null, interactive = true } = props;
  const [surface, setSurface] = useState<HTMLElement | null>(null);
  const [labelHost, setLabelHost] = useState<HTMLElement | null>(null);
  const [hovered, setHovered] = useState<string | null>(null);
  const palette = usePalette();
  const layout = useLayout(graph);
  const quality = useQuality(layout.large);
  const { moving } = quality;

  const present = (id?: string | null) => (id && layout.byId.has(id) ? id : null);
  const selected = present(props.selected);
  const focus = present(hovered) ?? selected;
  const { links } = layout;
  const near = useMemo(() => neighbourhood(links, selected), [links, selected]);
  const lit = useMemo(
    () => (focus === selected ? near : neighbourhood(links, focus)),
    [links, focus, selected, near],
  );
  const busy = activity?.working;
  const sessions = activity?.sessions;
  const { use, latest, labelled = 'all' } = props;
  const emphasis = useMemo((): Emphasis => {
    const working = new Set(busy?.map(({ agent }) => agent));
    const loaded = sessionsByAgent(sessions);
    return { focus, selected, lit, near, matches, working, loaded, use, latest, labelled };
  }, [focus, selected, lit, near, matches, busy, sessions, use, latest, labelled]);

  const onMoving = (moves: boolean) => {
    quality.setMoving(moves);
    // What was under the pointer no longer is.
    if (moves) setHovered(null);
  };

  const step = (event: KeyboardEvent) => {
    if (!['n', 'p'].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    const ids = layout.bodies
      .map(({ node }) => node.id)
      .filter((id) => !matches || matches.has(id));
    const current = ids.indexOf(selected ?? '');
    onSelect?.(
      ids.at(event.key === 'n' ? (current + 1) % ids.length : Math.max(current, 0) - 1) ?? null,
    );
  };

  const scene = { layout, palette, emphasis, moving };
  const { antialias = false } = props;
  const core = layout.bodies.find(({ node }) => node.zone === 'core');
  // Only the core's box hides anything, and a depth buffer slows every pixel.
  const depth = core !== undefined;

  return (
    <div
      ref={setSurface}
      role={interactive ? 'application' : 'img'}
      aria-label={interactive ? INSTRUCTIONS : t('graph.agent-graph')}
      tabIndex={interactive ? 0 : undefined}
      onKeyDown={interactive ? step : undefined}
      className={clsx(
        'relative size-full overflow-hidden -outline-offset-2 select-none',
        interactive &&
          (present(hovered) ? 'cursor-pointer!' : 'cursor-grab! active:cursor-grabbing!'),
      )}
    >
      <Canvas
        // Both are fixed when a WebGL context is made.
        key={`${antialias} ${depth}`}
        frameloop="demand"
        flat
        dpr={quality.pixelRatio}
        gl={{ antialias, depth, stencil: false, powerPreference: 'default' }}
        camera={LENS}
        style={{ position: 'absolute', inset: 0 }}
        onCreated={(state) => {
          state.gl.domElement.addEventListener('webglcontextrestored', () => state.invalidate());
          onCreated?.(state);
        }}
      >
        {!interactive && <FixedCamera layout={layout} />}
        {interactive && surface && (
          <CameraRig
            surface={surface}
            layout={layout}
            selected={selected}
            resetCount={props.resetCount ?? 0}
            onMoving={onMoving}
          />
        )}
        {moving && !props.fullResolution && <PerformanceMonitor {...quality.monitor} />}
        <Layers {...scene} />
        {core && <CoreBox lid={core} palette={palette} selected={focus === core.node.id} />}
        <Routes {...scene} everyEdge={props.everyEdge} />
        <Nodes {...scene} />
        {props.signals !== false && (
          <Signals layout={layout} palette={palette} signals={activity?.signals} />
        )}
        {labelHost && <Labels {...scene} host={labelHost} scale={props.labelScale} />}
        {interactive && surface && (
          <Picking surface={surface} layout={layout} onHover={setHovered} onSelect={onSelect} />
        )}
      </Canvas>
      <div
        ref={setLabelHost}
        aria-hidden
        className="pointer-events-none absolute inset-0 contain-strict"
      />
    </div>
  );
}
