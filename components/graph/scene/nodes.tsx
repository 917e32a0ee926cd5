import { useMemo } from 'react';
import type { Zone } from '@/lib/contract/views/graph';
import type { Body, Layout } from '../layout/orbital-layout';
import { statusColors } from '../live/session-marks';
import type { UseCounts } from '../live/use-agent-use';
import { isAgent } from '../vocabulary';
import { bodyRadius, isLarge, isProminent, type Emphasis, type Prominence } from './appearance';
import { DISC, discGeometry, Discs, OUTLINE } from './discs';
import { Paint } from './painted';
import { mix, type Palette, type Rgb } from './palette';

// The shapes of the zone badges, so that colour is never the only cue.
const OUTLINES: Partial<Record<Zone, number>> = {
  kernel: OUTLINE.diamond,
  personal: OUTLINE.square,
};

type Mark = (body: Body, color: Rgb, alpha: number, radius: number, kind: number) => void;

function paintMarks(draw: (mark: Mark) => void) {
  const paint = new Paint();
  const shapes: number[] = [];
  draw((body, color, alpha, radius, kind) => {
    paint.add(body, color, alpha);
    const shaped = kind === DISC.solid || kind === DISC.hollow;
    shapes.push(radius, kind, (shaped && OUTLINES[body.node.zone]) || OUTLINE.circle);
  });
  return discGeometry(paint, shapes);
}

function paintBodies(layout: Layout, palette: Palette, prominence: Prominence) {
  return paintMarks((mark) => {
    // Least connected first, so that hubs are drawn on top.
    for (const body of layout.bodies.toReversed()) {
      const { id, zone, locked, status } = body.node;
      if (zone === 'core') continue;
      const alpha = isProminent(id, prominence) ? (status ? 0.45 : 1) : 0.16;
      const color = status === 'retired' ? palette.muted : palette[zone];
      const radius = bodyRadius(body, layout);
      if (!locked && !status && (body.hub || !isLarge(layout)))
        mark(body, color, alpha * 0.55, radius * 2.8, DISC.glow);
      mark(body, color, alpha, radius, locked ? DISC.hollow : DISC.solid);
    }
  });
}

/** The more sessions loaded an agent, the brighter it is. Its shape still gives its zone. */
function paintUse(layout: Layout, palette: Palette, prominence: Prominence, use: UseCounts) {
  const most = Math.max(1, ...use.values());
  return paintMarks((mark) => {
    for (const body of layout.bodies.toReversed()) {
      const { id, zone } = body.node;
      if (zone === 'core') continue;
      const alpha = isProminent(id, prominence) ? 1 : 0.3;
      const radius = bodyRadius(body, layout);
      const share = Math.log1p(use.get(id) ?? 0) / Math.log1p(most);
      if (!isAgent(body.node)) mark(body, palette[zone], alpha, radius, DISC.solid);
      else if (share === 0) mark(body, palette.muted, alpha * 0.4, radius * 0.8, DISC.solid);
      else {
        const color = mix(palette.canvas, palette.accent, 0.5 + share / 2);
        mark(body, palette.accent, alpha * share, radius * 4, DISC.glow);
        mark(body, color, alpha, radius, DISC.solid);
      }
    }
  });
}

function paintRings(layout: Layout, palette: Palette, emphasis: Emphasis) {
  const { working, loaded, latest, selected } = emphasis;
  return paintMarks((mark) => {
    const ring = (id: string, color: Rgb, alpha: number, gap: number) => {
      const body = layout.byId.get(id);
      if (body && body.node.zone !== 'core')
        mark(body, color, alpha, bodyRadius(body, layout) + gap, DISC.ring);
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
        mark(body, color, alpha * 0.6, (bodyRadius(body, layout) + gap) * 2.4, DISC.glow);
      ring(id, color, alpha, gap);
    }
    for (const id of [selected, latest])
      if (id) ring(id, palette.ink, 1, inPlay.has(id) ? 0.018 : 0.011);
  });
}

interface NodesProps {
  layout: Layout;
  palette: Palette;
  emphasis: Emphasis;
}

/** The rings have a buffer of their own, so that a claim does not repaint every node. */
export function Nodes({ layout, palette, emphasis }: NodesProps) {
  const { lit, matches, use } = emphasis;
  const bodies = useMemo(
    () =>
      use
        ? paintUse(layout, palette, { lit, matches }, use)
        : paintBodies(layout, palette, { lit, matches }),
    [layout, palette, lit, matches, use],
  );
  const rings = useMemo(() => paintRings(layout, palette, emphasis), [layout, palette, emphasis]);
  return (
    <>
      <Discs geometry={bodies} order={6} />
      <Discs geometry={rings} order={7} />
    </>
  );
}
