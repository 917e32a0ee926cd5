import { useDraggable } from '@dnd-kit/core';
import clsx from 'clsx';
import { GripVertical } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { t } from '@/lib/client/words';
import type { Cargo, Drag } from './use-drag';

export const handleId = (layer: string, path: string) => `handle:${layer}:${path}`;

interface Props {
  cargo: Cargo;
  drag: Drag;
  disabled: boolean;
  children: ReactNode;
}

const shape = 'flex min-h-8 min-w-0 flex-1 items-center gap-1.5 rounded text-left text-xs';

/** The name of a file or a section, by which it is picked up. */
export function DragHandle({ cargo, drag, disabled, children }: Props) {
  const { setNodeRef, attributes, listeners } = useDraggable({
    id: useId(),
    data: cargo,
    disabled,
  });
  if (disabled) return <span className={clsx(shape, 'pl-5')}>{children}</span>;
  const lifted = drag.held?.cargo.path === cargo.path && drag.held.cargo.layer === cargo.layer;
  return (
    <button
      type="button"
      ref={setNodeRef}
      {...attributes}
      {...listeners}
      id={cargo.layer && handleId(cargo.layer, cargo.path)}
      title={cargo.path}
      aria-label={t('sessions.drag', { path: cargo.path })}
      aria-pressed={lifted}
      className={clsx(
        shape,
        'cursor-grab! touch-manipulation select-none',
        lifted && 'text-accent',
      )}
      onKeyDown={(event) => drag.onKeyDown(event, cargo)}
      onBlur={() => drag.held?.keyboard && drag.cancel()}
    >
      <GripVertical aria-hidden className="size-3.5 shrink-0 text-muted" />
      {children}
    </button>
  );
}
