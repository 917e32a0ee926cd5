'use client';

import { Canvas, type RootState } from '@react-three/fiber';
import clsx from 'clsx';
import { useMemo, useState, type KeyboardEvent } from 'react';
import type { Activity } from '@/lib/contract/views/graph';
import { layOut } from './layout/orbital-layout';
import { linksOf, type GraphShape } from './layout/topology';
import { sessionsByAgent } from './live/session-marks';
import { isLarge, type Emphasis } from './scene/appearance';
import { CameraRig } from './scene/camera-rig';
import { CoreBox } from './scene/core-box';
import { Labels } from './scene/labels';
import { Nodes } from './scene/nodes';
import { usePalette } from './scene/palette';
import { Picking } from './scene/picking';
import { Regions } from './scene/regions';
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
  /** By default, on for small graphs only. */
  antialias?: boolean;
  /** Each change puts the camera back. */
  resetCount?: number;
  /** Hands over the renderer and the camera, to drive frames from outside. */
  onCreated?: (state: RootState) => void;
}

const CAMERA = { fov: 24, near: 0.05, far: 40 };
const INSTRUCTIONS =
  'Agent graph. Arrow keys orbit, plus and minus zoom, N and P select the next and previous agent. The table holds the same data.';

/** Fills its parent. It brings three.js with it: load it through `lazy-graph-canvas`. */
export default function GraphCanvas(props: GraphCanvasProps) {
  const { graph, activity, onSelect, onCreated, matches = null, interactive = true } = props;
  const [surface, setSurface] = useState<HTMLElement | null>(null);
  const [labelHost, setLabelHost] = useState<HTMLElement | null>(null);
  const [hovered, setHovered] = useState<string | null>(null);
  const palette = usePalette();
  const layout = useMemo(() => layOut(graph), [graph]);

  const present = (id?: string | null) => (id && layout.byId.has(id) ? id : null);
  const selected = present(props.selected);
  const focus = present(hovered) ?? selected;
  const lit = useMemo(() => {
    if (!focus) return null;
    return new Set([
      focus,
      ...linksOf(layout.links, focus).flatMap(({ edge }) => [edge.from, edge.to]),
    ]);
  }, [layout, focus]);
  const busy = activity?.working;
  const sessions = activity?.sessions;
  const { use, latest, labelled = 'all' } = props;
  const emphasis = useMemo((): Emphasis => {
    const working = new Set(busy?.map(({ agent }) => agent));
    const loaded = sessionsByAgent(sessions);
    return { focus, selected, lit, matches, working, loaded, use, latest, labelled };
  }, [focus, selected, lit, matches, busy, sessions, use, latest, labelled]);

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

  const large = isLarge(layout);
  const antialias = props.antialias ?? !large;
  const core = layout.bodies.find(({ node }) => node.zone === 'core');
  // Only the core's box hides anything, and a depth buffer slows every pixel.
  const depth = core !== undefined;

  return (
    <div
      ref={setSurface}
      role={interactive ? 'application' : 'img'}
      aria-label={interactive ? INSTRUCTIONS : 'Agent graph'}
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
        dpr={large ? 1 : [1, 2]}
        gl={{ antialias, depth, stencil: false, powerPreference: 'default' }}
        camera={CAMERA}
        style={{ position: 'absolute', inset: 0 }}
        onCreated={(state) => {
          state.gl.domElement.addEventListener('webglcontextrestored', () => state.invalidate());
          onCreated?.(state);
        }}
      >
        <CameraRig surface={interactive ? surface : null} resetCount={props.resetCount ?? 0} />
        <Regions layout={layout} palette={palette} />
        {core && <CoreBox at={core} palette={palette} selected={focus === core.node.id} />}
        <Routes
          layout={layout}
          palette={palette}
          focus={focus}
          matches={matches}
          everyEdge={!!props.everyEdge}
        />
        <Nodes layout={layout} palette={palette} emphasis={emphasis} />
        {props.signals !== false && (
          <Signals layout={layout} palette={palette} signals={activity?.signals} />
        )}
        {labelHost && (
          <Labels
            host={labelHost}
            layout={layout}
            emphasis={emphasis}
            scale={props.labelScale ?? 1}
          />
        )}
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
