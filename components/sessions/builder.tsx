import clsx from 'clsx';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Notice } from '@/components/ui/notice';
import { rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { SessionView } from '@/lib/contract/views/sessions';
import { AlwaysNote } from './always-note';
import { applyDraft, describeEdit, type Step } from './draft';
import { DraftBar, DraftConflict } from './draft-bar';
import { DragArea } from './drag-area';
import { handleId } from './drag-handle';
import { LayerCard } from './layer-card';
import { Library } from './library';
import { MeasuredFootprint } from './measured';
import { Meter } from './meter';
import { Savings } from './savings';
import { useDrag } from './use-drag';
import { useSessionDraft } from './use-session-draft';

/** An entry that changes layer is a new element, so the keyboard's focus must be carried over. */
function followMove({ edit }: Step) {
  if (edit.op !== 'move') return;
  requestAnimationFrame(() => document.getElementById(handleId(edit.toLayer, edit.path))?.focus());
}

export function Builder({ session }: { session: SessionView }) {
  const canWrite = useCanWrite();
  const canSave = canWrite && session.editable;
  const draft = useSessionDraft(session);
  const outcome = applyDraft(session, draft.current);
  const [showsEmpty, setShowsEmpty] = useState(false);
  // A layer that the draft has emptied stays, so that nothing moves under the pointer.
  const isUnused = (layer: string) =>
    layer.startsWith('L1_') && !outcome.layers[layer]?.length && !session.layers[layer]?.length;
  const hasUnused = Object.keys(outcome.layers).some(isUnused);
  const shown = Object.fromEntries(
    Object.entries(outcome.layers).filter(([layer]) => showsEmpty || !isUnused(layer)),
  );
  const drag = useDrag(shown, (step) => {
    draft.add(step);
    if (drag.held?.keyboard) followMove(step);
  });
  const preview = drag.pending ? applyDraft(session, [...draft.current, drag.pending]) : outcome;
  const editable = session.editable && !draft.conflict;
  const editing = { layers: outcome.layers, drag, editable, onStep: draft.add };

  const docksSavings = editable && outcome.total.percent > session.threshold.percent;

  const isMeasured = !!session.measured?.sessions;
  const measured = <MeasuredFootprint session={session} {...editing} />;

  const latest = drag.pending ?? draft.current.at(-1);
  const announcement = latest
    ? t('sessions.drop-announcement', {
        pending: !!drag.pending,
        edit: describeEdit(latest.edit),
        percent: preview.total.percent,
      })
    : '';

  return (
    <DragArea drag={drag} announcement={announcement}>
      <div className="grid grid-cols-1 gap-3">
        <div className="sticky top-0 z-10 -mt-2 bg-canvas pt-2">
          <Meter
            session={session}
            outcome={preview}
            editable={canWrite && session.canSetThreshold}
          />
        </div>
        <DraftConflict path={session.editPath} draft={draft} />
        {session.shipped && (
          <Notice>
            {t('sessions.shipped-session-hint')}{' '}
            {session.editable
              ? rich('sessions.own-entries-hint', { code: <Code />, editPath: session.editPath })
              : t('sessions.add-owner-only')}
          </Notice>
        )}
        {session.locked && (
          <Notice tone="warn">{t('sessions.locked-session-hint', { tier: session.tier })}</Notice>
        )}
        <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-5">
          <div className="grid grid-cols-1 gap-3 lg:col-span-3">
            {Object.keys(shown).map((layer) => (
              <LayerCard
                key={layer}
                layer={layer}
                loaded={session.loadedLayers.includes(layer)}
                {...editing}
              />
            ))}
            {editable && hasUnused && (
              <Button
                size="sm"
                variant="ghost"
                className="justify-self-start"
                onClick={() => setShowsEmpty(!showsEmpty)}
              >
                {showsEmpty ? t('sessions.hide-empty-layers') : t('sessions.show-empty-layers')}
              </Button>
            )}
            <AlwaysNote session={session} />
            <DiagnosticsList diagnostics={session.diagnostics} />
          </div>
          <div className="grid grid-cols-1 gap-3 lg:col-span-2">
            {isMeasured && measured}
            {session.editable && <Library {...editing} />}
            {!docksSavings && <Savings {...editing} />}
            {!isMeasured && measured}
          </div>
        </div>
        {/* On a wide screen the savings cover the library's foot, and none of the manifest. */}
        <div className="pointer-events-none sticky bottom-3 z-20 grid grid-cols-1 items-end gap-x-3 gap-y-2 *:pointer-events-auto lg:grid-cols-5">
          {docksSavings && (
            <div className="lg:col-span-2 lg:col-start-4 lg:row-start-1">
              <Savings docked {...editing} />
            </div>
          )}
          <div
            className={clsx(
              'empty:hidden lg:row-start-1',
              docksSavings ? 'lg:col-span-3' : 'lg:col-span-5',
            )}
          >
            <DraftBar draft={draft} editable={canSave} />
          </div>
        </div>
      </div>
    </DragArea>
  );
}
