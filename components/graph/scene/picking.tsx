import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import type { Layout } from '../layout/orbital-layout';
import { Projection } from './projection';

const CLICK_SLACK = 5;

interface PickingProps {
  surface: HTMLElement;
  layout: Layout;
  onHover: (id: string | null) => void;
  onSelect?: (id: string | null) => void;
}

/** Hit-tests in screen space, where a label counts as its node. No label lies over another node. */
export function Picking({ surface, layout, onHover, onSelect }: PickingProps) {
  const get = useThree((state) => state.get);

  useEffect(() => {
    const nodeAt = ({ clientX, clientY }: MouseEvent) => {
      const label = document.elementFromPoint(clientX, clientY)?.closest('[data-agent]');
      if (label) return label.getAttribute('data-agent');
      const { left, top } = surface.getBoundingClientRect();
      return new Projection(get()).pick(clientX - left, clientY - top, layout);
    };
    const listening = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      act: (event: HTMLElementEventMap[Type]) => void,
    ) => surface.addEventListener(type, act, { signal: listening.signal });

    let press: PointerEvent | undefined;
    on('pointerdown', (event) => (press = event));
    on('pointermove', (event) => {
      if (event.buttons === 0 && event.pointerType !== 'touch') onHover(nodeAt(event));
    });
    on('pointerleave', () => onHover(null));
    on('click', (event) => {
      const dragged =
        press &&
        Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLACK;
      // By the second click of a double click, the camera has flown and something else is there.
      if (dragged || event.detail > 1) return;
      onSelect?.(nodeAt(event));
      // Opening the card reframes the graph, so the pointer is no longer on what it hovered.
      onHover(null);
    });
    return () => listening.abort();
  }, [surface, layout, get, onHover, onSelect]);

  return null;
}
