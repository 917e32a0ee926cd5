import { useState } from 'react';

/** The pixel ratios that a moving graph may have, from the slowest machine to the fastest. */
const RATIOS = [0.5, 0.75, 1, 1.5, 2];
const FRAMES_PER_SECOND: [number, number] = [24, 55];

/**
 * At rest the graph has its full look. While it moves it is drawn more simply, at a resolution that
 * follows the frame rate. Mount the monitor only then: it would take idle time for slow frames.
 */
export function useQuality(large: boolean) {
  const [moving, setMoving] = useState(false);
  const [level, setLevel] = useState(RATIOS.indexOf(1));
  const full = large ? 1 : Math.max(1, Math.min(window.devicePixelRatio, 2));
  const highest = RATIOS.findIndex((ratio) => ratio >= full);
  const shift = (by: number) => setLevel((now) => Math.max(0, Math.min(now + by, highest)));
  const atRest: number | [number, number] = large ? 1 : [1, 2];

  return {
    moving,
    setMoving,
    pixelRatio: moving ? Math.min(RATIOS[level] ?? 1, full) : atRest,
    monitor: {
      ms: 200,
      iterations: 4,
      bounds: () => FRAMES_PER_SECOND,
      onDecline: () => shift(-1),
      onIncline: () => shift(1),
    },
  };
}
