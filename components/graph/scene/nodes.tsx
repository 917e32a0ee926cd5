import { useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import type { Zone } from '@/lib/contract/views/graph';
import type { Body, Layout } from '../layout/orbital-layout';
import { statusColors } from '../live/session-marks';
import type { UseCounts } from '../live/use-agent-use';
import { isAgent } from '../vocabulary';
import { isProminent, type Emphasis, type Prominence } from './appearance';
import { BodyMarks, type Mark, type MarkOf } from './body-marks';
import { DISC, discGeometry, Discs, OUTLINE } from './discs';
import { Paint } from './painted';
import { mix, type Palette, type Rgb } from './palette';
import type { SceneProps } from './scene-props';

// The shapes of the zone badges, so that colour is never the only cue.
const OUTLINES: Partial<Record<Zone, number>> = {
  kernel: OUTLINE.diamond,
  personal: OUTLINE.square,
};
/** The buffer grows by this many bodies at a time. */
const CAPACITY_STEP = 512;

/** A mark, and how strong the glow around it is. */
type Look = (body: Body) => Mark & { glow: number };

function lookOf({ node, radius }: Body, color: Rgb, alpha: number, glow: number) {
  return {
    color,
    // The core is drawn as a box.
    alpha: node.zone === 'core' ? 0 : alpha,
    glow: node.zone === 'core' ? 0 : glow,
    radius,
    kind: node.locked ? DISC.hollow : DISC.solid,
    outline: OUTLINES[node.zone] ?? OUTLINE.circle,
  };
}

const byZone =
  (palette: Palette, prominence: Prominence): Look =>
  (body) => {
    const { id, zone, locked, status } = body.node;
    const alpha = isProminent(id, prominence) ? (status ? 0.45 : 1) : 0.2;
    const color = status === 'retired' ? palette.muted : palette[zone];
    return lookOf(body, color, alpha, locked || status ? 0 : alpha * 0.5);
  };

/** The more sessions loaded an agent, the brighter it is. Its shape still gives its zone. */
function byUse(palette: Palette, prominence: Prominence, use: UseCounts): Look {
  const most = Math.max(1, ...use.values());
  return (body) => {
    const alpha = isProminent(body.node.id, prominence) ? 1 : 0.3;
    const share = Math.log1p(use.get(body.node.id) ?? 0) / Math.log1p(most);
    if (!isAgent(body.node)) return lookOf(body, palette[body.node.zone], alpha, 0);
    if (share === 0)
      return { ...lookOf(body, palette.muted, alpha * 0.4, 0), radius: body.radius * 0.8 };
    return lookOf(body, mix(palette.canvas, palette.accent, 0.5 + share / 2), alpha, alpha * share);
  };
}

type Circle = (body: Body, color: Rgb, alpha: number, radius: number, kind: number) => void;

function paintCircles(draw: (circle: Circle) => void) {
  const paint = new Paint();
  const shapes: number[] = [];
  draw((body, color, alpha, radius, kind) => {
    paint.add(body, color, alpha);
    shapes.push(radius, kind, OUTLINE.circle);
  });
  return discGeometry(paint, shapes);
}

/** In a large graph only the hubs glow, and the agents that sessions use. */
function paintGlows({ bodies, large }: Layout, look: Look, use?: UseCounts) {
  return paintCircles((circle) => {
    for (const body of bodies) {
      if (large && !body.hub && !use?.has(body.node.id)) continue;
      const { color, glow } = look(body);
      if (glow) circle(body, color, glow, body.radius * (use ? 4 : 2.8), DISC.glow);
    }
  });
}

function paintRings(layout: Layout, palette: Palette, emphasis: Emphasis) {
  const { working, loaded, latest, selected } = emphasis;
  return paintCircles((circle) => {
    const ring = (id: string, color: Rgb, alpha: number, gap: number) => {
      const body = layout.byId.get(id);
      if (body && body.node.zone !== 'core')
        circle(body, color, alpha, body.radius + gap, DISC.ring);
    };
    // Among thousands of small nodes, a ring must not take in the neighbours.
    const gap = Math.min(0.011, 0.45 / Math.sqrt(layout.bodies.length));
    const inPlay = new Set([...working, ...loaded.keys()]);
    for (const id of inPlay) {
      const [body, session] = [layout.byId.get(id), loaded.get(id)?.[0]];
      const urgent = session && (session.status === 'waiting' || !working.has(id));
      const color = urgent ? palette[statusColors[session.status]] : palette.ok;
      const alpha = isProminent(id, emphasis) ? 1 : 0.4;
      // A glow tints its agent, which would falsify the colouring by use.
      if (body && session && session.status !== 'idle' && !emphasis.use)
        circle(body, color, alpha * 0.6, (body.radius + gap) * 2.4, DISC.glow);
      ring(id, color, alpha, gap);
    }
    for (const id of [selected, latest])
      if (id) ring(id, palette.ink, 1, inPlay.has(id) ? 0.018 : 0.011);
  });
}

function useBodyMarks(bodies: Body[], markOf: MarkOf) {
  const invalidate = useThree((state) => state.invalidate);
  const capacity = Math.ceil(bodies.length / CAPACITY_STEP) * CAPACITY_STEP;
  const marks = useMemo(() => new BodyMarks(capacity), [capacity]);
  useLayoutEffect(() => {
    marks.show(bodies, markOf);
    invalidate();
  }, [marks, bodies, markOf, invalidate]);
  return marks.geometry;
}

/** The rings have a buffer of their own, so that a claim does not repaint every node. */
export function Nodes({ layout, palette, emphasis, moving }: SceneProps) {
  const { lit, matches, use } = emphasis;
  const look = useMemo(
    () => (use ? byUse(palette, { lit, matches }, use) : byZone(palette, { lit, matches })),
    [palette, lit, matches, use],
  );
  const bodies = useBodyMarks(layout.bodies, look);
  const glows = useMemo(() => paintGlows(layout, look, use), [layout, look, use]);
  const rings = useMemo(() => paintRings(layout, palette, emphasis), [layout, palette, emphasis]);
  return (
    <>
      <Discs geometry={glows} order={5.5} visible={!moving} />
      <Discs geometry={bodies} order={6} />
      <Discs geometry={rings} order={7} />
    </>
  );
}
