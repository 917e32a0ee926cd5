import { useMemo } from 'react';
import type { Zone } from '@/lib/contract/views/graph';
import type { Body, Layout } from '../layout/orbital-layout';
import { bodyRadius, isLarge, isProminent, type Emphasis, type Prominence } from './appearance';
import { DISC, discGeometry, Discs, OUTLINE } from './discs';
import { Paint } from './painted';
import type { Palette, Rgb } from './palette';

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

function paintRings(layout: Layout, palette: Palette, emphasis: Emphasis) {
  const { working, selected } = emphasis;
  return paintMarks((mark) => {
    const ring = (id: string, color: Rgb, alpha: number, gap: number) => {
      const body = layout.byId.get(id);
      if (body && body.node.zone !== 'core')
        mark(body, color, alpha, bodyRadius(body, layout) + gap, DISC.ring);
    };
    // Among thousands of small nodes, a ring must not take in the neighbours.
    const gap = Math.min(0.011, 0.45 / Math.sqrt(layout.bodies.length));
    for (const id of working) ring(id, palette.ok, isProminent(id, emphasis) ? 1 : 0.4, gap);
    if (selected) ring(selected, palette.ink, 1, working.has(selected) ? 0.018 : 0.011);
  });
}

interface NodesProps {
  layout: Layout;
  palette: Palette;
  emphasis: Emphasis;
}

/** The rings have a buffer of their own, so that a claim does not repaint every node. */
export function Nodes({ layout, palette, emphasis }: NodesProps) {
  const { lit, matches } = emphasis;
  const bodies = useMemo(
    () => paintBodies(layout, palette, { lit, matches }),
    [layout, palette, lit, matches],
  );
  const rings = useMemo(() => paintRings(layout, palette, emphasis), [layout, palette, emphasis]);
  return (
    <>
      <Discs geometry={bodies} order={6} />
      <Discs geometry={rings} order={7} />
    </>
  );
}
