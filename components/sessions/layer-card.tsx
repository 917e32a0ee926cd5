import { useDroppable } from '@dnd-kit/core';
import clsx from 'clsx';
import { Badge } from '@/components/ui/badge';
import { cardClass } from '@/components/ui/card';
import { LockedBlock } from '@/components/ui/locked-block';
import { Term } from '@/components/ui/term';
import { sumSizes } from '@/lib/base/footprint/count-once';
import { t } from '@/lib/client/words';
import { DropLine } from './drop-line';
import { EntryRow, type Editing } from './entry-row';
import { LayerSwatch } from './footprint-bar';

function purposeOf(layer: string): string {
  if (layer === 'L1') return t('sessions.at-every-boot');
  if (layer === 'L2') return t('sessions.complement-layer-hint');
  return t('sessions.tier-layer-hint', { layer: layer.slice('L1_'.length) });
}

export function LayerCard({
  layer,
  loaded,
  ...editing
}: Editing & { layer: string; loaded: boolean }) {
  const { layers, drag, editable } = editing;
  const { setNodeRef } = useDroppable({ id: layer, data: { layer }, disabled: layer === 'L0' });
  const entries = layers[layer] ?? [];
  const tokens = t('sessions.count-tokens', { tokens: sumSizes(entries).tokens });
  const slot = drag.held?.slot?.layer === layer ? drag.held.slot : undefined;

  if (layer === 'L0') {
    return (
      <LockedBlock className="px-4">
        <Term name="L0" /> · <span className="tabular-nums">{tokens}</span>
      </LockedBlock>
    );
  }
  return (
    <section
      ref={setNodeRef}
      aria-label={layer}
      className={clsx(cardClass, slot && 'border-accent')}
    >
      <div className="flex h-10 items-center gap-2 border-b px-4 text-xs text-muted">
        <LayerSwatch layer={layer} />
        <h2 className="text-sm font-semibold text-ink">
          <Term name={layer === 'L2' ? 'L2' : 'L1'}>{layer}</Term>
        </h2>
        <span className="mr-auto truncate">{purposeOf(layer)}</span>
        {loaded ? (
          <span className="tabular-nums">{tokens}</span>
        ) : (
          <Badge>{t('sessions.not-loaded')}</Badge>
        )}
      </div>
      <ul className="pt-1">
        {entries.map((entry, index) => {
          const repeats = entries.slice(0, index).filter(({ path }) => path === entry.path).length;
          const key = `${repeats}:${entry.path}`;
          return <EntryRow key={key} layer={layer} entry={entry} {...editing} />;
        })}
      </ul>
      <div className="relative pb-1">
        {slot && !slot.before && <DropLine follow={drag.held?.keyboard} />}
        {entries.length === 0 && (
          <p className="px-4 py-2 text-xs text-muted">
            {editable ? t('sessions.layer-empty') : t('sessions.empty')}
          </p>
        )}
      </div>
    </section>
  );
}
