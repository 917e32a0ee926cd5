import { CameraControls, type CameraControlsImpl } from '@react-three/drei';
import { useThree } from '@react-three/fiber';
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import { Box3, Vector3 } from 'three';
import type { Layout } from '../layout/orbital-layout';
import { agentView, look, outlineOf, riseOf, wholeView, type View } from './framing';
import { useReducedMotion } from './use-reduced-motion';

const TURN = 0.12;
const ZOOM = 0.18;
/** Between two notches of a wheel or two keys, the graph still counts as moving. */
const REST_MS = 150;
/** Where the card is a sheet over the graph, which leaves only its top in sight. */
const SHEET = { query: '(width < 64rem)', top: 24 };

const closer = (controls: CameraControlsImpl, smooth: boolean) =>
  controls.dolly(controls.distance * ZOOM, smooth);

const KEYS: Record<string, (controls: CameraControlsImpl, smooth: boolean) => unknown> = {
  ArrowLeft: (controls, smooth) => controls.rotate(-TURN, 0, smooth),
  ArrowRight: (controls, smooth) => controls.rotate(TURN, 0, smooth),
  ArrowUp: (controls, smooth) => controls.rotate(0, -TURN / 2, smooth),
  ArrowDown: (controls, smooth) => controls.rotate(0, TURN / 2, smooth),
  '+': closer,
  '=': closer,
  '-': (controls, smooth) => controls.dolly(-controls.distance * ZOOM, smooth),
};

function useWholeView({ layers, bodies }: Layout): View | null {
  const width = useThree((state) => state.size.width);
  const height = useThree((state) => state.size.height);
  const top = layers.at(-1);
  const human = bodies.find(({ node }) => node.zone === 'human');
  const summit = human?.y ?? (top ? top.y + top.radius : 0);
  return useMemo(
    () => (width && height ? wholeView(outlineOf({ layers }, summit), { width, height }) : null),
    [layers, summit, width, height],
  );
}

/** Shows the whole graph, and takes no pointer and no keys. */
export function FixedCamera({ layout }: { layout: Layout }) {
  const get = useThree((state) => state.get);
  const whole = useWholeView(layout);
  useLayoutEffect(() => {
    if (whole) look(get(), whole);
    get().invalidate();
  }, [get, whole]);
  return null;
}

interface CameraRigProps {
  /** The element that takes the pointer and the keys. */
  surface: HTMLElement;
  layout: Layout;
  selected: string | null;
  resetCount: number;
  onMoving(moving: boolean): void;
}

/** Flies to the selected agent and back. Once someone has steered, only a selection or a reset moves it. */
export function CameraRig({ surface, layout, selected, resetCount, onMoving }: CameraRigProps) {
  const get = useThree((state) => state.get);
  const whole = useWholeView(layout);
  const smooth = !useReducedMotion();
  const ref = useRef<CameraControlsImpl>(null);
  const framed = useRef<View>(null);
  const steered = useRef(false);
  /** The selection that the camera follows. A reset lets go of it. */
  const followed = useRef(selected);
  const resting = useRef<ReturnType<typeof setTimeout>>(undefined);

  const start = () => {
    clearTimeout(resting.current);
    onMoving(true);
  };
  const steer = () => {
    steered.current = true;
    start();
  };
  const comeToRest = () => {
    clearTimeout(resting.current);
    if (!ref.current?.currentAction) resting.current = setTimeout(() => onMoving(false), REST_MS);
  };

  const fly = useEffectEvent((animate: boolean) => {
    const controls = ref.current;
    if (!controls || !whole) return;
    const { size, clock, invalidate } = get();
    const body = layout.byId.get(followed.current ?? '');
    const top = matchMedia(SHEET.query).matches ? SHEET.top : undefined;
    const { target, distance, elevation } = body
      ? agentView(body, layout, whole, size, top)
      : whole;
    const from = controls.camera.position;
    const to = new Vector3()
      .setFromSphericalCoords(distance, Math.PI / 2 - elevation, 0)
      .add(target);
    const flies = animate && smooth && from.distanceTo(to) > 0.01;
    // Nothing is drawn while idle, and the first frame would count all that time as flown.
    clock.getDelta();
    void controls.normalizeRotations().setLookAt(...to.toArray(), ...target.toArray(), flies);
    steered.current = false;
    if (flies) start();
    invalidate();
  });

  // The canvas or the stack has changed shape: keep the same part in sight, at the same zoom.
  const reframe = useEffectEvent((view: View) => {
    const [controls, before] = [ref.current, framed.current];
    if (!controls) return;
    framed.current = view;
    const rise = riseOf(view);
    get().scene.scale.setY(rise);
    controls.setBoundary(
      new Box3(
        new Vector3(-1, -view.distance / 6, -2),
        new Vector3(1, 3 * view.target.y + rise, 2),
      ),
    );
    if (!before) return fly(false);
    const { x, y, z } = controls.getTarget(new Vector3(), false);
    void controls.moveTo(x, (y * rise) / riseOf(before), z);
    void controls.rotatePolarTo(controls.polarAngle + before.elevation - view.elevation);
    void controls.dollyTo((controls.distance * view.distance) / before.distance);
    controls.update(0);
    if (!steered.current) fly(true);
  });

  useLayoutEffect(() => {
    if (whole) reframe(whole);
  }, [whole]);

  useEffect(() => {
    followed.current = selected;
    if (selected || !steered.current) fly(true);
  }, [selected]);

  const resets = useRef(resetCount);
  useEffect(() => {
    if (resets.current === resetCount) return;
    resets.current = resetCount;
    followed.current = null;
    fly(true);
  }, [resetCount]);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const move = KEYS[event.key];
    if (!move || !ref.current || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    get().clock.getDelta();
    move(ref.current, smooth);
    steer();
    get().invalidate();
  });
  useEffect(() => {
    surface.addEventListener('keydown', onKeyDown);
    return () => surface.removeEventListener('keydown', onKeyDown);
  }, [surface]);

  return (
    <CameraControls
      ref={ref}
      makeDefault
      domElement={surface}
      dollyToCursor
      smoothTime={smooth ? 0.16 : 0}
      draggingSmoothTime={smooth ? 0.05 : 0}
      azimuthRotateSpeed={0.6}
      polarRotateSpeed={0.3}
      minPolarAngle={Math.PI / 5}
      maxPolarAngle={Math.PI / 2 - 0.08}
      minDistance={(whole?.distance ?? 0) / (layout.large ? 40 : 6)}
      maxDistance={(whole?.distance ?? Infinity) * 1.6}
      restThreshold={layout.large ? 0.0003 : 0.002}
      onControl={steer}
      onControlEnd={comeToRest}
      // The last pixel of easing would otherwise take another second of frames.
      onRest={() => ref.current?.stop()}
      onUpdate={() => clearTimeout(resting.current)}
      onSleep={comeToRest}
    />
  );
}
