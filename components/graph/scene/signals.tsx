import { useFrame, useThree } from '@react-three/fiber';
import { useEffect, useMemo, useRef } from 'react';
import type { QuadraticBezierCurve3 } from 'three';
import type { Activity } from '@/lib/contract/views/graph';
import type { Layout } from '../layout/orbital-layout';
import { DISC, discGeometry, Discs, OUTLINE } from './discs';
import { Paint } from './painted';
import type { Palette } from './palette';
import { routeCurve } from './routes';
import { useReducedMotion } from './use-reduced-motion';

const TRAVEL_MS = 1400;
const MAX_FLIGHTS = 16;
const TAIL = 8;

function paintComets(palette: Palette) {
  const paint = new Paint();
  const shapes: number[] = [];
  for (let index = 0; index < MAX_FLIGHTS * TAIL; index++) {
    const strength = 1 - (index % TAIL) / TAIL;
    paint.add({ x: 0, y: 0, z: 0 }, palette.ok, strength);
    shapes.push(0.011 * strength, DISC.solid, OUTLINE.circle);
  }
  const geometry = discGeometry(paint, shapes);
  geometry.setDrawRange(0, 0);
  return geometry;
}

interface SignalsProps {
  layout: Layout;
  palette: Palette;
  /** Undefined until known: the first list is history, and is not replayed. */
  signals: Activity['signals'] | undefined;
}

export function Signals({ layout, palette, signals }: SignalsProps) {
  const invalidate = useThree((state) => state.invalidate);
  const geometry = useMemo(() => paintComets(palette), [palette]);
  const still = useReducedMotion();
  const seen = useRef<Set<string>>(null);
  const flights = useRef<{ curve: QuadraticBezierCurve3; start: number }[]>([]);

  useEffect(() => {
    if (!signals) return;
    const known = seen.current;
    seen.current = new Set(signals.map(({ id }) => id));
    if (!known || still) return;
    for (const signal of signals) {
      const from = layout.byId.get(signal.from);
      const to = layout.byId.get(signal.to);
      if (known.has(signal.id) || !from || !to || flights.current.length >= MAX_FLIGHTS) continue;
      flights.current.push({ curve: routeCurve(from, to), start: performance.now() });
      invalidate();
    }
  }, [signals, layout, still, invalidate]);

  useFrame(() => {
    const now = performance.now();
    flights.current = flights.current.filter(({ start }) => now - start < TRAVEL_MS);
    geometry.setDrawRange(0, flights.current.length * TAIL);
    if (flights.current.length === 0) return;

    const positions = geometry.getAttribute('position');
    flights.current.forEach(({ curve, start }, flight) => {
      for (let spark = 0; spark < TAIL; spark++) {
        const { x, y, z } = curve.getPoint(Math.max(0, (now - start) / TRAVEL_MS - spark * 0.014));
        positions.setXYZ(flight * TAIL + spark, x, y, z);
      }
    });
    positions.needsUpdate = true;
    invalidate();
  });

  return <Discs geometry={geometry} order={8} />;
}
