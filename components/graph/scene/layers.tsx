import { useMemo } from 'react';
import { onLayer, type Layer } from '../layout/orbital-layout';
import { LAYER_THICKNESS } from './framing';
import { Hairlines, Ribbons } from './lines';
import { Paint, Painted } from './painted';
import { isDark, mix, type Palette, type Rgb } from './palette';
import type { SceneProps } from './scene-props';

interface Detail {
  /** Sides of a circle. */
  steps: number;
  /** The tops of the discs are most of the pixels of a frame. */
  tops: boolean;
  /** Shadows and orbits. */
  trim: boolean;
}

const FULL: Detail = { steps: 96, tops: true, trim: true };
const QUICK_STEPS = 40;
/** More orbits than this would be a moiré. */
const MOST_ORBITS = 8;

/** A circle of a band, and how opaque the band is there. */
type Edge = [y: number, radius: number, alpha: number];

function paintLayers(layers: Layer[], palette: Palette, { steps, tops, trim }: Detail) {
  const [faces, segments] = [new Paint(), new Paint()];
  const dark = isDark(palette);
  const angleAt = (step: number) => (2 * Math.PI * step) / steps;

  /** Faces up if `second` is the wider circle, and outwards if it is the lower. */
  function band(first: Edge, second: Edge, colorAt: (angle: number) => Rgb) {
    const corner = ([y, radius, alpha]: Edge, step: number) =>
      faces.add(onLayer({ y }, radius, angleAt(step)), colorAt(angleAt(step)), alpha);
    for (let step = 0; step < steps; step++) {
      corner(first, step);
      corner(second, step + 1);
      corner(second, step);
      if (first[1] === 0) continue;
      corner(first, step);
      corner(first, step + 1);
      corner(second, step + 1);
    }
  }

  for (const { zone, y, radius, orbits } of layers) {
    if (zone === 'core') continue;
    const color = palette[zone];
    const tint = dark ? color : mix(color, palette.canvas, 0.15);
    // Lit from the left, which makes the side read as the wall of a cylinder.
    const lit = (angle: number) => {
      const light = 0.36 * (0.5 + 0.5 * Math.cos(angle - 2.1)) ** 3;
      return mix(palette.canvas, tint, dark ? 0.12 + light : 0.62 - light);
    };
    const base = y - LAYER_THICKNESS;
    if (tops) band([y, 0, 0.02], [y, radius, dark ? 0.15 : 0.12], () => tint);
    band([y, radius, 1], [base, radius, 0.8], lit);
    if (trim) {
      band([base, radius, 0.8], [base - 0.012, radius, 0.22], lit);
      band([base - 0.012, radius, 0.22], [base - 0.1, radius, 0], lit);
    }

    const circle = (size: number, alpha: number) => {
      for (let step = 0; step < steps; step++)
        for (const end of [step, step + 1])
          segments.add(onLayer({ y }, size, angleAt(end)), color, alpha);
    };
    circle(radius, 0.7);
    if (trim && orbits.length <= MOST_ORBITS) for (const orbit of orbits) circle(orbit, 0.14);
  }
  return { faces: faces.toGeometry(), lines: { segments } };
}

/** Each zone's disc, as a slab of tinted glass. */
export function Layers({ layout: { layers, large }, palette, moving }: SceneProps) {
  const full = useMemo(() => paintLayers(layers, palette, FULL), [layers, palette]);
  const quick = useMemo(
    () => paintLayers(layers, palette, { steps: QUICK_STEPS, tops: !large, trim: false }),
    [layers, palette, large],
  );
  return (
    <>
      <Painted as="triangles" geometry={full.faces} order={0} visible={!moving} />
      <Painted as="triangles" geometry={quick.faces} order={0} visible={moving} />
      <Ribbons strokes={full.lines} order={1} visible={!moving} />
      <Hairlines strokes={quick.lines} order={1} visible={moving} />
    </>
  );
}
