import {
  DndContext,
  DragOverlay,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useSensor,
  useSensors,
  type CollisionDetection,
  type DragOverEvent,
} from '@dnd-kit/core';
import type { ReactNode } from 'react';
import { formatCount } from '@/components/ui/figures';
import { t } from '@/lib/client/words';
import type { Cargo, Drag, Slot } from './use-drag';

type Holder = { data: { current?: unknown } };
const cargoOf = (active: Holder) => active.data.current as Cargo;
const slotOf = (over: Holder) => over.data.current as Slot;

/** In the layer under the pointer, the first entry whose middle is below it; else the layer's end. */
const slotUnderPointer: CollisionDetection = (args) => {
  const { droppableContainers: all, droppableRects, pointerCoordinates } = args;
  const layers = all.filter((container) => !slotOf(container).before);
  const [layer] = pointerWithin({ ...args, droppableContainers: layers });
  if (!layer || !pointerCoordinates) return [];
  const [below] = all
    .filter((container) => slotOf(container).layer === layer.id && slotOf(container).before)
    .map(({ id }) => ({ id, rect: droppableRects.get(id) }))
    .flatMap(({ id, rect }) => (rect ? [{ id, middle: rect.top + rect.height / 2 }] : []))
    .filter(({ middle }) => middle > pointerCoordinates.y)
    .sort((a, b) => a.middle - b.middle);
  return [below ?? layer];
};

const silent = () => undefined;
const accessibility = {
  // The live region below speaks for pointer and keyboard alike.
  announcements: {
    onDragStart: silent,
    onDragOver: silent,
    onDragEnd: silent,
    onDragCancel: silent,
  },
  screenReaderInstructions: { draggable: t('sessions.drag-keyboard-help') },
};
const mouse = { activationConstraint: { distance: 4 } };
const touch = { activationConstraint: { delay: 200, tolerance: 8 } };
const autoScroll = { threshold: { x: 0, y: 0.12 } };

interface Props {
  drag: Drag;
  announcement: string;
  children: ReactNode;
}

export function DragArea({ drag, announcement, children }: Props) {
  const sensors = useSensors(useSensor(MouseSensor, mouse), useSensor(TouchSensor, touch));
  const cargo = drag.held?.cargo;
  // An entry can vanish in mid-drag, and its data with it, when the file changes on disk.
  const report = (to: Drag['drop']) => (event: DragOverEvent) =>
    to(cargo ?? cargoOf(event.active), event.over && slotOf(event.over));
  return (
    <DndContext
      sensors={sensors}
      autoScroll={autoScroll}
      collisionDetection={slotUnderPointer}
      accessibility={accessibility}
      onDragStart={({ active }) => drag.hover(cargoOf(active), null)}
      onDragOver={report(drag.hover)}
      onDragEnd={report(drag.drop)}
      onDragCancel={drag.cancel}
    >
      {children}
      <p aria-live="assertive" className="sr-only">
        {announcement}
      </p>
      <DragOverlay dropAnimation={null}>
        {cargo && (
          <div className="flex h-8 cursor-grabbing items-center gap-3 rounded-md border border-accent bg-surface/90 px-3 text-xs shadow-xl">
            <span className="truncate font-mono">{cargo.path}</span>
            {cargo.piece && (
              <span className="ml-auto text-muted">{formatCount(cargo.piece.tokens)}</span>
            )}
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
