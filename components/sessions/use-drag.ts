import { useState, type KeyboardEvent } from 'react';
import type { Piece, Summary } from '@/lib/contract/views/sessions';
import { isMovable, type Layers, type Step } from './draft';

/** What is being dragged: an entry of a layer, or else something from the library. */
export interface Cargo {
  path: string;
  layer?: string;
  piece: Piece | null;
  summary?: Summary | null;
  notInTier?: boolean;
}

/** Where it would land: above an entry, or at the end of the layer. */
export interface Slot {
  layer: string;
  before?: string;
}

export function stepFor({ path, layer, ...weight }: Cargo, slot: Slot): Step {
  if (!layer) return { edit: { op: 'add', path, ...slot }, ...weight };
  return { edit: { op: 'move', layer, path, toLayer: slot.layer, before: slot.before } };
}

/** The places that the arrow keys go through, top to bottom. */
function slotsFor(layers: Layers, cargo: Cargo): Slot[] {
  return Object.entries(layers).flatMap(([layer, entries]) => {
    if (layer === 'L0') return [];
    const paths = new Set(entries.filter(isMovable).map(({ path }) => path));
    if (layer === cargo.layer) paths.delete(cargo.path);
    return [...[...paths].map((before) => ({ layer, before })), { layer }];
  });
}

function firstSlot(layers: Layers, { layer, path }: Cargo): Slot {
  if (!layer) return { layer: 'L1' };
  const items = layers[layer]?.filter(isMovable) ?? [];
  return { layer, before: items[items.findLastIndex((item) => item.path === path) + 1]?.path };
}

const arrows: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/**
 * The drag in progress, by pointer or keyboard. The keyboard steps from slot to slot rather than
 * by pixels, so it reaches every one whatever the layout and the scroll position.
 */
export function useDrag(layers: Layers, onDrop: (step: Step) => void) {
  const [held, setHeld] = useState<{ cargo: Cargo; slot: Slot | null; keyboard?: boolean }>();
  const cancel = () => setHeld(undefined);

  function drop(cargo: Cargo, slot: Slot | null) {
    cancel();
    if (slot) onDrop(stepFor(cargo, slot));
  }

  function onKeyDown(event: KeyboardEvent, cargo: Cargo) {
    const direction = arrows[event.key];
    if (event.key === ' ' || event.key === 'Enter') {
      if (held) drop(held.cargo, held.slot);
      else setHeld({ cargo, slot: firstSlot(layers, cargo), keyboard: true });
    } else if (held && event.key === 'Escape') {
      cancel();
    } else if (held && direction) {
      const slots = slotsFor(layers, cargo);
      const index = slots.findIndex(
        ({ layer, before }) => layer === held.slot?.layer && before === held.slot.before,
      );
      setHeld({ ...held, slot: slots[index + direction] ?? held.slot });
    } else return;
    event.preventDefault();
  }

  return {
    held,
    pending: held?.slot ? stepFor(held.cargo, held.slot) : undefined,
    hover: (cargo: Cargo, slot: Slot | null) => setHeld({ cargo, slot }),
    drop,
    cancel,
    onKeyDown,
  };
}

export type Drag = ReturnType<typeof useDrag>;
