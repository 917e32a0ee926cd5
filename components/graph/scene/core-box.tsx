import { useMemo } from 'react';
import type { Point } from '../layout/orbital-layout';
import { Ribbons } from './lines';
import { Paint, Painted } from './painted';
import { mix, type Palette } from './palette';
import { coreCorners } from './projection';

/** The corners of each face, anticlockwise from outside, and how much light it gets. The base is never seen. */
const FACES = [
  { corners: [3, 2, 1, 0], light: 0.5 },
  { corners: [0, 1, 5, 4], light: 0.22 },
  { corners: [1, 2, 6, 5], light: 0.36 },
  { corners: [2, 3, 7, 6], light: 0.22 },
  { corners: [3, 0, 4, 7], light: 0.36 },
];

interface CoreBoxProps {
  lid: Point;
  palette: Palette;
  selected: boolean;
}

/** The kernel as a fork sees it: a box under the other layers, that routes enter and nothing shows through. */
export function CoreBox({ lid, palette, selected }: CoreBoxProps) {
  const { faces, edges } = useMemo(() => {
    const points = coreCorners(lid);
    const [paint, segments] = [new Paint(), new Paint()];
    for (const { corners, light } of FACES) {
      const at = (index: number) => points[corners[index % 4] ?? 0] ?? lid;
      for (const index of [0, 1, 2, 0, 2, 3])
        paint.add(at(index), mix(palette.canvas, palette.core, light), 1);
      for (const index of [0, 1, 1, 2, 2, 3, 3, 4])
        segments.add(at(index), selected ? palette.ink : palette.core, 0.8);
    }
    return { faces: paint.toGeometry(), edges: { segments } };
  }, [lid, palette, selected]);

  return (
    <>
      <Painted as="triangles" geometry={faces} order={2} solid />
      <Ribbons strokes={edges} order={3} />
    </>
  );
}
