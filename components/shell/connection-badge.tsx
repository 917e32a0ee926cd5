import { Unplug } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { useConnection } from '@/lib/client/stores';
import { useView } from '@/lib/client/use-view';

const signedOut = <Badge tone="danger">Signed out</Badge>;

const badges = {
  connecting: <Badge>Connecting</Badge>,
  live: (
    <Badge tone="ok" dot>
      Live
    </Badge>
  ),
  stale: (
    <Badge tone="warn" icon={Unplug}>
      Offline
    </Badge>
  ),
  'signed-out': signedOut,
  revoked: signedOut,
};

export function ConnectionBadge() {
  const status = useConnection((state) => state.status);
  // The stock engine announces no change, so what it gave is never live.
  const stock = useView('overview').data?.stock;
  const snapshot = stock && <Badge tone={stock.problem ? 'warn' : 'neutral'}>Snapshot</Badge>;
  return (
    <span role="status" aria-label="Connection" className="flex">
      {(status === 'live' && snapshot) || badges[status]}
    </span>
  );
}
