import { useMemo } from 'react';
import { onDish, type Layout } from '../layout/orbital-layout';
import { isLarge } from './appearance';
import { Paint, Painted } from './painted';
import type { Palette } from './palette';

export const RIM = 1.1;
const CENTRE = 0.16;
const BANDS = 4;

function paintRegions(layout: Layout, palette: Palette) {
  const fill = new Paint();
  const lines = new Paint();
  const large = isLarge(layout);

  for (const { zone, start, end } of layout.regions) {
    const color = palette[zone];
    const steps = Math.ceil((end - start) / 0.05);
    const angleAt = (step: number) => start + ((end - start) * step) / steps;
    const arc = (radius: number, alpha: number) => {
      for (let step = 0; step < steps; step++) {
        lines.add(onDish(radius, angleAt(step)), color, alpha);
        lines.add(onDish(radius, angleAt(step + 1)), color, alpha);
      }
    };
    const corner = (band: number, step: number) => {
      const share = band / BANDS;
      fill.add(
        onDish(CENTRE + (RIM - CENTRE) * share, angleAt(step)),
        color,
        0.01 + 0.075 * share * share,
      );
    };

    arc(RIM, 0.6);
    if (large) continue;
    if (zone !== 'core') for (const radius of layout.orbits) arc(radius, 0.13);
    for (let band = 0; band < BANDS; band++) {
      for (let step = 0; step < steps; step++) {
        corner(band, step);
        corner(band + 1, step);
        corner(band + 1, step + 1);
        corner(band, step);
        corner(band + 1, step + 1);
        corner(band, step + 1);
      }
    }
  }
  return { fill: fill.toGeometry(), lines: lines.toGeometry() };
}

export function Regions({ layout, palette }: { layout: Layout; palette: Palette }) {
  const { fill, lines } = useMemo(() => paintRegions(layout, palette), [layout, palette]);
  return (
    <>
      <Painted as="triangles" geometry={fill} order={0} />
      <Painted as="lines" geometry={lines} order={1} />
    </>
  );
}
