import { Unplug } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { useConnection } from '@/lib/client/stores';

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
  return (
    <span role="status" aria-label="Connection" className="flex">
      {badges[status]}
    </span>
  );
}
