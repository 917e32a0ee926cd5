import { MonitorPlay } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { useConnection } from '@/lib/client/stores';
import { withTabLink } from '@/lib/client/tab-link';

/** In a tab of its own, to be dragged to another screen: the wall has no way back. */
export function WallLink() {
  // A new tab learns its link as it connects.
  const connected = useConnection(({ status }) => status !== 'connecting');
  return (
    <AppLink
      href={connected ? withTabLink('/wall') : '/wall'}
      target="_blank"
      prefetch={false}
      className={buttonClass({ size: 'sm' })}
    >
      <MonitorPlay aria-hidden className="size-3.5" />
      Open the wall
    </AppLink>
  );
}
