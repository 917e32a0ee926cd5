import { useThree } from '@react-three/fiber';
import { useEffect, useRef } from 'react';
import { PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { frameDisc } from './framing';

const TURN = 0.12;
const ZOOM = 0.85;

const KEYS: Record<string, (controls: OrbitControls) => void> = {
  ArrowLeft: (controls) => controls.rotateLeft(TURN),
  ArrowRight: (controls) => controls.rotateLeft(-TURN),
  ArrowUp: (controls) => controls.rotateUp(TURN),
  ArrowDown: (controls) => controls.rotateUp(-TURN),
  '+': (controls) => controls.dollyIn(ZOOM),
  '=': (controls) => controls.dollyIn(ZOOM),
  '-': (controls) => controls.dollyOut(ZOOM),
};

interface CameraRigProps {
  /** The element that takes the pointer and the keys; null for a fixed camera. */
  surface: HTMLElement | null;
  resetCount: number;
}

export function CameraRig({ surface, resetCount }: CameraRigProps) {
  const camera = useThree((state) => state.camera);
  const width = useThree((state) => state.size.width);
  const height = useThree((state) => state.size.height);
  const invalidate = useThree((state) => state.invalidate);
  const controls = useRef<OrbitControls>(null);
  const moved = useRef(false);

  useEffect(() => {
    if (!surface) return;
    // No damping: the view stops with the hand, and so does the drawing.
    const orbit = new OrbitControls(camera, surface);
    Object.assign(orbit, {
      zoomToCursor: true,
      minDistance: 0.2,
      maxDistance: 14,
      maxPolarAngle: Math.PI / 2,
    });
    orbit.addEventListener('change', () => {
      moved.current = true;
      invalidate();
    });
    const onKeyDown = (event: KeyboardEvent) => {
      const move = KEYS[event.key];
      if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      move(orbit);
    };
    surface.addEventListener('keydown', onKeyDown);
    controls.current = orbit;
    return () => {
      surface.removeEventListener('keydown', onKeyDown);
      orbit.dispose();
      controls.current = null;
    };
  }, [camera, surface, invalidate]);

  useEffect(() => {
    moved.current = false;
  }, [resetCount]);

  useEffect(() => {
    if (!(camera instanceof PerspectiveCamera) || !width || !height) return;
    if (moved.current) {
      const shift = camera.view ? camera.view.offsetY / camera.view.fullHeight : 0;
      camera.setViewOffset(width, height, 0, shift * height, width, height);
    } else {
      frameDisc(camera, { width, height });
      controls.current?.target.set(0, 0, 0);
      controls.current?.update();
      moved.current = false;
    }
    invalidate();
  }, [camera, surface, width, height, resetCount, invalidate]);

  return null;
}
