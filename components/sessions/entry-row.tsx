import { useDroppable } from '@dnd-kit/core';
import clsx from 'clsx';
import { Lock, X } from 'lucide-react';
import { useId } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { formatCount } from '@/components/ui/figures';
import { CreateFileButton } from '@/components/write/create-file-button';
import { t } from '@/lib/client/words';
import { ActionMenu, type MenuItem } from './action-menu';
import { AgentFileStanding } from './agent-file-standing';
import { isMovable, type DraftEntry, type Layers, type Step } from './draft';
import { DragHandle } from './drag-handle';
import { DropLine } from './drop-line';
import { stepFor, type Drag, type Slot } from './use-drag';

const flagLooks = {
  missing_file: { label: t('sessions.missing-file'), tone: 'danger' },
  broken_anchor: { label: t('sessions.broken-anchor'), tone: 'danger' },
  duplicate: { label: t('sessions.flag-duplicate'), tone: 'warn' },
  agent_not_in_tier: { label: t('sessions.not-in-tier'), tone: 'warn' },
  placeholder: { label: t('sessions.placeholder'), tone: 'neutral' },
} as const;

const roles = { template: t('sessions.template'), fallback: t('sessions.fallback') };

const changes = {
  added: t('sessions.added'),
  moved: t('sessions.moved'),
  replaced: t('sessions.replaced'),
};

export interface Editing {
  layers: Layers;
  drag: Drag;
  editable: boolean;
  onStep(step: Step): void;
}

type Props = Editing & { layer: string; entry: DraftEntry };

function movesOf({ layers, layer, entry, onStep }: Props): MenuItem[] {
  const items = layers[layer]?.filter(isMovable) ?? [];
  const index = items.indexOf(entry);
  const move = (label: string, slot: Slot, disabled: boolean) => ({
    label,
    disabled,
    onSelect: () => onStep(stepFor({ ...entry, layer }, slot)),
  });
  return [
    move(t('sessions.move-up'), { layer, before: items[index - 1]?.path }, index === 0),
    move(
      t('sessions.move-down'),
      { layer, before: items[index + 2]?.path },
      index === items.length - 1,
    ),
    ...Object.entries(layers)
      .filter(([name]) => name !== 'L0' && name !== layer)
      .map(([name, entries]) => {
        const taken = entries.some(({ path }) => path === entry.path);
        return move(t('sessions.move-to', { name }), { layer: name }, taken);
      }),
  ];
}

export function EntryRow(props: Props) {
  const { layer, entry, drag, editable, onStep } = props;
  const { path, piece, role, fixed, flags } = entry;
  const movable = editable && isMovable(entry);
  const data: Slot = { layer, before: path };
  const { setNodeRef } = useDroppable({ id: useId(), data, disabled: !movable });
  const slot = drag.held?.slot;
  const counts = entry.loaded && entry.tokens > 0;
  return (
    <li ref={setNodeRef} className={clsx('relative px-2', entry.change && 'bg-accent/6')}>
      {slot?.layer === layer && slot.before === path && <DropLine follow={drag.held?.keyboard} />}
      <div className="flex items-center gap-1">
        <DragHandle cargo={{ path, layer, piece }} drag={drag} disabled={!movable}>
          <span className="py-1 font-mono wrap-anywhere">{path}</span>
          {role !== 'item' && <Badge>{roles[role]}</Badge>}
          <AgentFileStanding path={path} />
          {entry.change && <Badge tone="accent">{changes[entry.change]}</Badge>}
        </DragHandle>
        {piece && (
          <span
            title={counts ? t('sessions.added-tokens') : t('sessions.adds-no-tokens')}
            className={clsx('px-2 text-xs tabular-nums', !counts && 'text-muted')}
          >
            {counts ? formatCount(entry.tokens) : `(${formatCount(piece.tokens)})`}
          </span>
        )}
        {movable && <ActionMenu label={t('sessions.move', { path })} items={movesOf(props)} />}
        {editable && !movable && <span className="w-8" />}
        {fixed && (
          <span title={t('sessions.shipped-entry')} className="grid w-8 place-items-center">
            <Lock role="img" aria-label={t('sessions.fixed')} className="size-3.5 text-muted" />
          </span>
        )}
        {editable && !fixed && (
          <Button
            icon={X}
            aria-label={t('sessions.remove-path', { path })}
            onClick={() => onStep({ edit: { op: 'remove', layer, path } })}
          />
        )}
      </div>
      {flags.map(({ code, message, create }) => (
        <p
          key={code}
          className="flex flex-wrap items-baseline gap-2 pb-1.5 pl-5 text-xs text-muted"
        >
          <Badge tone={flagLooks[code].tone}>{flagLooks[code].label}</Badge>
          <span className="min-w-0 flex-1 basis-48 wrap-anywhere">{message}</span>
          {create && <CreateFileButton path={create} />}
        </p>
      ))}
    </li>
  );
}
