import { ListFilter, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { IconButton } from '@/components/ui/icon-button';
import { Switch } from '@/components/ui/switch';
import { reviewWrite } from '@/components/write/review-write';
import { t } from '@/lib/client/words';
import type { GraphEdge } from '@/lib/contract/views/graph';
import type { Ends } from './patch-dialog';
import { SignalsDialog } from './signals-dialog';

export function RouteControls({ edge, onPatch }: { edge: GraphEdge; onPatch(ends: Ends): void }) {
  const [narrowing, setNarrowing] = useState(false);
  const { from, to } = edge;
  const turn = (enabled: boolean) =>
    reviewWrite({
      title: enabled ? t('graph.turn-on', { from, to }) : t('graph.turn-off', { from, to }),
      request: { action: { type: 'route.set', from, to, enabled } },
    });
  const remove = () =>
    reviewWrite({
      title: t('graph.remove-pair', { from, to }),
      confirmLabel: t('graph.remove-the-route'),
      request: { action: { type: 'route.remove', from, to } },
    });

  if (!edge.agreed) {
    return (
      <Button
        size="sm"
        aria-label={t('graph.show-patch', { from, to })}
        onClick={() => onPatch({ from, to })}
      >
        {t('graph.show-the-patch')}
      </Button>
    );
  }
  return (
    <>
      {edge.added && (
        <IconButton icon={Trash2} label={t('graph.remove-pair', { from, to })} onClick={remove} />
      )}
      <IconButton
        icon={ListFilter}
        label={t('graph.signals-of-pair', { from, to })}
        onClick={() => setNarrowing(true)}
      />
      <Switch
        aria-label={t('graph.route-pair', { from, to })}
        checked={edge.enabled}
        onCheckedChange={turn}
      />
      {narrowing && <SignalsDialog edge={edge} onClose={() => setNarrowing(false)} />}
    </>
  );
}
