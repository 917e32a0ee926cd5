import { useState } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { FormDialog } from '@/components/ui/form-dialog';
import { reviewWrite } from '@/components/write/review-write';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { GraphEdge } from '@/lib/contract/views/graph';

const STANDARD = ['SPAWN', 'RETURN', 'BLOCKED_ON', 'ERROR', 'CHECKPOINT', 'ESCALATE', 'HANDOFF'];

export function SignalsDialog({ edge, onClose }: { edge: GraphEdge; onClose(): void }) {
  const { from, to, enabled } = edge;
  const card = useView('agents/{id}', { id: from }).data;
  const { ipcIsMatrix } = useBrainTraits();
  const declared = ipcIsMatrix ? card?.gate.ipc?.signals : undefined;
  // Agents also list names of their own, which no packet can carry.
  const offered = STANDARD.filter(
    (signal) => card && (!declared || declared.includes('*') || declared.includes(signal)),
  );
  const [narrowed, setNarrowed] = useState(edge.signals ?? null);
  const chosen = offered.filter((signal) => narrowed?.includes(signal) ?? true);

  async function review() {
    const result = await reviewWrite({
      title: t('graph.edit-signals', { from, to }),
      request: { action: { type: 'route.set', from, to, enabled, signals: narrowed && chosen } },
    });
    if (result?.ok) onClose();
  }

  return (
    <FormDialog
      title={t('graph.signals-of-pair', { from, to })}
      description={t('graph.signals-hint')}
      onClose={onClose}
      disabled={!card}
      onSubmit={review}
    >
      <Checkbox
        className="border-b pb-3"
        checked={narrowed === null}
        onChange={(on) => setNarrowed(on ? null : offered)}
      >
        {ipcIsMatrix ? t('graph.all-signals', { from }) : t('graph.any-signal')}
      </Checkbox>
      {card && offered.length === 0 && (
        <p className="text-muted">{t('graph.reply-only', { from })}</p>
      )}
      <div className="grid grid-cols-2 gap-3 font-mono text-xs">
        {offered.map((signal) => (
          <Checkbox
            key={signal}
            checked={chosen.includes(signal)}
            onChange={(on) =>
              setNarrowed(on ? [...chosen, signal] : chosen.filter((each) => each !== signal))
            }
          >
            {signal}
          </Checkbox>
        ))}
      </div>
    </FormDialog>
  );
}
