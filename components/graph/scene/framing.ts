import { Box2, MathUtils, Vector2, Vector3, type PerspectiveCamera } from 'three';
import { onDish } from '../layout/orbital-layout';
import type { Viewport } from './appearance';
import { RIM } from './regions';

const OUTLINE = Array.from({ length: 48 }, (_, index) => onDish(RIM, (index * Math.PI) / 24));
const MARGIN_PIXELS = 26;

/** Tilts the disc to the shape of the canvas, then backs off until it just fits. */
export function frameDisc(camera: PerspectiveCamera, { width, height }: Viewport): void {
  const elevation = Math.asin(MathUtils.clamp((height / width) * 0.97, 0.42, 0.95));
  const room = (length: number) =>
    Math.max(0.5, 1 - (2 * Math.min(MARGIN_PIXELS, width / 40)) / length);
  const bounds = new Box2();
  let distance = 4;

  camera.aspect = width / height;
  camera.clearViewOffset();
  for (let pass = 0; pass < 8; pass++) {
    camera.position.set(0, Math.sin(elevation), Math.cos(elevation)).multiplyScalar(distance);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    bounds.setFromPoints(
      OUTLINE.map((point) => new Vector2().copy(new Vector3().copy(point).project(camera))),
    );
    const extent = bounds.getSize(new Vector2());
    distance *= Math.max(extent.x / room(width), extent.y / room(height)) / 2;
  }
  // Perspective makes the near half larger; shifting the picture keeps the pivot on the centre.
  camera.setViewOffset(
    width,
    height,
    0,
    (-bounds.getCenter(new Vector2()).y * height) / 2,
    width,
    height,
  );
}
