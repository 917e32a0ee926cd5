import { Unplug } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatDuration } from '@/lib/client/duration';
import { useConnection } from '@/lib/client/stores';
import { reconnectNow } from '@/lib/client/subscriptions';
import { useDeclined } from '@/lib/client/when-reachable';
import { Banner } from './banner';

function Age({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span className="tabular-nums">{formatDuration(now - since)}</span>;
}

export function StaleBanner() {
  const { status, currentAt, cause } = useConnection();
  const declined = useDeclined();
  if (status !== 'stale') return null;
  return (
    <Banner
      label="Connection lost"
      tone="warn"
      icon={Unplug}
      actions={
        !cause && (
          <Button size="sm" onClick={reconnectNow}>
            Retry now
          </Button>
        )
      }
    >
      {currentAt === null ? (
        (cause ?? 'Cosmos cannot reach its server. Check that it is running.')
      ) : (
        <>
          {cause ? `${cause} This` : 'The connection is lost, so this'} page is stale: its data is{' '}
          <Age since={currentAt} /> old.
        </>
      )}{' '}
      Reconnecting…
      <span role="status" className="block font-medium">
        {declined && 'That needs the server, so it was not done. Try again once it is back.'}
      </span>
    </Banner>
  );
}
