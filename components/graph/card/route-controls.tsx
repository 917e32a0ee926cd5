import { ListFilter } from 'lucide-react';
import { useState } from 'react';
import { IconButton } from '@/components/ui/icon-button';
import { Switch } from '@/components/ui/switch';
import { reviewWrite } from '@/components/write/review-write';
import type { GraphEdge } from '@/lib/contract/views/graph';
import { SignalsDialog } from './signals-dialog';

export function RouteControls({ edge }: { edge: GraphEdge }) {
  const [narrowing, setNarrowing] = useState(false);
  const { from, to } = edge;
  const name = `${from} → ${to}`;
  const turn = (enabled: boolean) =>
    reviewWrite({
      title: `Turn ${enabled ? 'on' : 'off'} ${name}`,
      request: { action: { type: 'route.set', from, to, enabled } },
    });
  return (
    <>
      {edge.agreed && (
        <IconButton
          icon={ListFilter}
          label={`Signals of ${name}`}
          onClick={() => setNarrowing(true)}
        />
      )}
      <Switch aria-label={`Route ${name}`} checked={edge.enabled} onCheckedChange={turn} />
      {narrowing && <SignalsDialog edge={edge} onClose={() => setNarrowing(false)} />}
    </>
  );
}
