import { useFrame, useThree } from '@react-three/fiber';
import { useEffect, useMemo, useRef } from 'react';
import type { Side } from '../layout/label-placement';
import { LabelPool } from './label-pool';
import { placeLabels, rankLabels } from './place-labels';
import type { Viewport } from './projection';
import type { SceneProps } from './scene-props';

/** Text grows with a very large canvas, as the nodes do. */
const scaleFor = ({ width, height }: Viewport) =>
  Math.max(1, Math.min(width / 1500, height / 850, 2));

type LabelsProps = SceneProps & { host: HTMLElement; scale?: number };

export function Labels({ host, layout, emphasis, scale, moving }: LabelsProps) {
  const invalidate = useThree((state) => state.invalidate);
  const pool = useMemo(() => new LabelPool(host), [host]);
  const ranked = useMemo(() => rankLabels(layout, emphasis), [layout, emphasis]);
  const sides = useRef<Map<string, Side>>(undefined);

  useEffect(() => invalidate(), [ranked, scale, moving, invalidate]);
  useEffect(() => {
    const refresh = () => {
      pool.remeasure();
      invalidate();
    };
    document.fonts.addEventListener('loadingdone', refresh);
    return () => {
      document.fonts.removeEventListener('loadingdone', refresh);
      pool.show([]);
    };
  }, [pool, invalidate]);

  useFrame((stage) => {
    const labels = placeLabels(stage, {
      layout,
      emphasis,
      ranked,
      scale: scale ?? scaleFor(stage.size),
      measure: (caption) => pool.measure(caption),
      // While the graph moves, a label keeps to its side for as long as it can.
      sides: moving ? sides.current : undefined,
    });
    sides.current = new Map(labels.map(({ caption, box }) => [caption.id, box.side]));
    pool.show(labels);
  });

  return null;
}
