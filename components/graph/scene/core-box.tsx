import { useMemo } from 'react';
import { BoxGeometry, EdgesGeometry, Vector3, type BufferGeometry } from 'three';
import type { Point } from '../layout/orbital-layout';
import { CORE_SIZE } from './appearance';
import { Paint, Painted } from './painted';
import { mix, type Palette, type Rgb } from './palette';

function repaint(source: BufferGeometry, colorAt: (index: number) => Rgb) {
  const paint = new Paint();
  const positions = source.getAttribute('position');
  for (let index = 0; index < positions.count; index++) {
    paint.add(new Vector3().fromBufferAttribute(positions, index), colorAt(index), 1);
  }
  return paint.toGeometry();
}

/** The kernel as a fork sees it: a box that routes enter and nothing shows through. */
export function CoreBox({
  at,
  palette,
  selected,
}: {
  at: Point;
  palette: Palette;
  selected: boolean;
}) {
  const { faces, edges } = useMemo(() => {
    const box = new BoxGeometry(CORE_SIZE, CORE_SIZE, CORE_SIZE).toNonIndexed();
    const normals = box.getAttribute('normal');
    const light = (index: number) => 0.3 + 0.22 * normals.getY(index) + 0.1 * normals.getX(index);
    box.rotateY(Math.PI / 5).translate(at.x, at.y, at.z);
    return {
      faces: repaint(box, (index) => mix(palette.canvas, palette.core, light(index))),
      edges: repaint(new EdgesGeometry(box), () => (selected ? palette.ink : palette.core)),
    };
  }, [at, palette, selected]);

  return (
    <>
      <Painted as="triangles" geometry={faces} order={2} solid />
      <Painted as="lines" geometry={edges} order={3} />
    </>
  );
}
