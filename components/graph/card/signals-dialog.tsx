import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { reviewWrite } from '@/components/write/review-write';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useView } from '@/lib/client/use-view';
import type { GraphEdge } from '@/lib/contract/views/graph';

const STANDARD = ['SPAWN', 'RETURN', 'BLOCKED_ON', 'ERROR', 'CHECKPOINT', 'ESCALATE', 'HANDOFF'];

export function SignalsDialog({ edge, onClose }: { edge: GraphEdge; onClose(): void }) {
  const { from, to, enabled } = edge;
  const declared = useView('agents/{id}', { id: from }).data?.gate.ipc?.signals ?? [];
  const { ipcIsMatrix } = useBrainTraits();
  const named = declared.filter((signal) => signal !== '*');
  const isLimited = ipcIsMatrix && named.length > 0 && named.length === declared.length;
  const offered = [...new Set([...(isLimited ? [] : STANDARD), ...named, ...(edge.signals ?? [])])];
  const [narrowed, setNarrowed] = useState(edge.signals ?? null);
  const chosen = narrowed ?? offered;

  async function review() {
    const result = await reviewWrite({
      title: `Change the signals of ${from} → ${to}`,
      request: { action: { type: 'route.set', from, to, enabled, signals: narrowed } },
    });
    if (result?.ok) onClose();
  }

  return (
    <Dialog
      size="sm"
      title={`Signals of ${from} → ${to}`}
      description="The route carries only the signals that you tick."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" onClick={review}>
            Review
          </Button>
        </>
      }
    >
      <Checkbox
        className="mb-3 border-b pb-3"
        checked={narrowed === null}
        onChange={(event) => setNarrowed(event.target.checked ? null : offered)}
      >
        {ipcIsMatrix ? `Any signal that ${from} may send` : 'Any signal'}
      </Checkbox>
      <div className="grid grid-cols-2 gap-3 font-mono text-xs">
        {offered.map((signal) => (
          <Checkbox
            key={signal}
            checked={chosen.includes(signal)}
            onChange={({ target }) =>
              setNarrowed(
                target.checked ? [...chosen, signal] : chosen.filter((each) => each !== signal),
              )
            }
          >
            {signal}
          </Checkbox>
        ))}
      </div>
    </Dialog>
  );
}
