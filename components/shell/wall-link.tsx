import { MonitorPlay } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';

/** In a tab of its own, to be dragged to another screen: the wall has no way back. */
export function WallLink() {
  return (
    <AppLink href="/wall" target="_blank" prefetch={false} className={buttonClass({ size: 'sm' })}>
      <MonitorPlay aria-hidden className="size-3.5" />
      Open the wall
    </AppLink>
  );
}
