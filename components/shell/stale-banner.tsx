import { Unplug } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatDuration } from '@/lib/client/duration';
import { useConnection } from '@/lib/client/stores';
import { reconnectNow } from '@/lib/client/subscriptions';
import { useDeclined } from '@/lib/client/when-reachable';
import { rich, t } from '@/lib/client/words';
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
      label={t('shell.connection-lost')}
      tone="warn"
      icon={Unplug}
      actions={
        !cause && (
          <Button size="sm" onClick={reconnectNow}>
            {t('shell.retry-now')}
          </Button>
        )
      }
    >
      {currentAt === null
        ? (cause ?? t('shell.server-unreachable'))
        : rich('shell.page-is-stale', {
            hasCause: !!cause,
            cause,
            age: <Age since={currentAt} />,
          })}{' '}
      {t('shell.reconnecting')}
      <span role="status" className="block font-medium">
        {declined && t('shell.offline-refused')}
      </span>
    </Banner>
  );
}
