import { useMemo } from 'react';
import type { Zone } from '@/lib/contract/views/graph';
import type { Body, Layout } from '@/lib/layout/orbital-layout';
import { bodyRadius, isLarge, isProminent, type Emphasis } from './appearance';
import { DISC, discGeometry, Discs, OUTLINE } from './discs';
import { Paint } from './painted';
import type { Palette, Rgb } from './palette';

// The shapes of the zone badges, so that colour is never the only cue.
const OUTLINES: Partial<Record<Zone, number>> = {
  kernel: OUTLINE.diamond,
  personal: OUTLINE.square,
};

function paintNodes(layout: Layout, palette: Palette, emphasis: Emphasis) {
  const paint = new Paint();
  const shapes: number[] = [];
  const mark = (body: Body, color: Rgb, alpha: number, radius: number, kind: number) => {
    paint.add(body, color, alpha);
    const shaped = kind === DISC.solid || kind === DISC.hollow;
    shapes.push(radius, kind, (shaped && OUTLINES[body.node.zone]) || OUTLINE.circle);
  };

  // Least connected first, so that hubs are drawn on top.
  for (const body of layout.bodies.toReversed()) {
    const { id, zone, locked } = body.node;
    if (zone === 'core') continue;
    const alpha = isProminent(id, emphasis) ? 1 : 0.16;
    const radius = bodyRadius(body, layout);
    if (!locked && (body.hub || !isLarge(layout)))
      mark(body, palette[zone], alpha * 0.55, radius * 2.8, DISC.glow);
    mark(body, palette[zone], alpha, radius, locked ? DISC.hollow : DISC.solid);
    if (emphasis.working.has(id))
      mark(body, palette.ok, Math.max(alpha, 0.4), radius + 0.011, DISC.ring);
    if (id === emphasis.selected) {
      mark(body, palette.ink, 1, radius + (emphasis.working.has(id) ? 0.018 : 0.011), DISC.ring);
    }
  }
  return discGeometry(paint, shapes);
}

export function Nodes({
  layout,
  palette,
  emphasis,
}: {
  layout: Layout;
  palette: Palette;
  emphasis: Emphasis;
}) {
  const geometry = useMemo(
    () => paintNodes(layout, palette, emphasis),
    [layout, palette, emphasis],
  );
  return <Discs geometry={geometry} order={6} />;
}
