import { useMemo } from 'react';
import { onLayer, type Layer, type Point } from '../layout/orbital-layout';
import { LAYER_THICKNESS } from './framing';
import { Hairlines, Ribbons } from './lines';
import { Paint, Painted } from './painted';
import { isDark, mix, type Palette, type Rgb } from './palette';

const STEPS = 72;
/** More orbits than this would be a moiré. */
const MOST_ORBITS = 8;

/** A circle of a band, and how opaque the band is there. */
type Edge = [y: number, radius: number, alpha: number];

const pointOn = (y: number, radius: number, step: number): Point =>
  onLayer({ y }, radius, (2 * Math.PI * step) / STEPS);

/** Faces up if `second` is the wider circle, and outwards if it is the lower. */
function band(paint: Paint, first: Edge, second: Edge, colorAt: (step: number) => Rgb) {
  const corner = ([y, radius, alpha]: Edge, step: number) =>
    paint.add(pointOn(y, radius, step), colorAt(step), alpha);
  for (let step = 0; step < STEPS; step++) {
    corner(first, step);
    corner(second, step + 1);
    corner(second, step);
    if (first[1] === 0) continue;
    corner(first, step);
    corner(first, step + 1);
    corner(second, step + 1);
  }
}

function paintLayers(layers: Layer[], palette: Palette) {
  const [whole, sides, segments] = [new Paint(), new Paint(), new Paint()];
  const dark = isDark(palette);

  for (const { zone, y, radius, orbits } of layers) {
    if (zone === 'core') continue;
    const color = palette[zone];
    const tint = dark ? color : mix(color, palette.canvas, 0.15);
    // Lit from the left, which makes the side read as the wall of a cylinder.
    const light = (step: number) => 0.5 + 0.5 * Math.cos((2 * Math.PI * step) / STEPS - 2.1);
    const lit = (step: number) =>
      mix(
        palette.canvas,
        tint,
        dark ? 0.12 + 0.36 * light(step) ** 3 : 0.62 - 0.36 * light(step) ** 3,
      );
    const base = y - LAYER_THICKNESS;
    band(whole, [y, 0, 0.02], [y, radius, dark ? 0.15 : 0.12], () => tint);
    band(sides, [y, radius, 1], [base, radius, 0.8], lit);
    band(whole, [base, radius, 0.8], [base - 0.012, radius, 0.22], lit);
    band(whole, [base - 0.012, radius, 0.22], [base - 0.1, radius, 0], lit);

    const circle = (size: number, alpha: number) => {
      for (let step = 0; step < STEPS; step++)
        for (const end of [step, step + 1]) segments.add(pointOn(y, size, end), color, alpha);
    };
    circle(radius, 0.7);
    if (orbits.length <= MOST_ORBITS) for (const orbit of orbits) circle(orbit, 0.14);
  }
  for (let vertex = 0; vertex < sides.count; vertex++) whole.copy(sides, vertex);
  return { whole: whole.toGeometry(), sides: sides.toGeometry(), lines: { segments } };
}

interface LayersProps {
  layers: Layer[];
  palette: Palette;
  /** False leaves the discs clear, as their tops are most of the pixels of a frame. */
  filled: boolean;
  moving: boolean;
}

/** Each zone's disc, as a slab of tinted glass. */
export function Layers({ layers, palette, filled, moving }: LayersProps) {
  const { whole, sides, lines } = useMemo(() => paintLayers(layers, palette), [layers, palette]);
  return (
    <>
      <Painted as="triangles" geometry={whole} order={0} visible={filled} />
      <Painted as="triangles" geometry={sides} order={0} visible={!filled} />
      <Ribbons strokes={lines} order={1} visible={!moving} />
      <Hairlines strokes={lines} order={1} visible={moving} />
    </>
  );
}
