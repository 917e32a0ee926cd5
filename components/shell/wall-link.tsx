import { MonitorPlay } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { useConnection } from '@/lib/client/stores';
import { withTabLink } from '@/lib/client/tab-link';
import { t } from '@/lib/client/words';
import { toolClass } from './tool-class';

/** In a tab of its own, to be dragged to another screen: the wall has no way back. */
export function WallLink() {
  // A new tab learns its link as it connects.
  const connected = useConnection(({ status }) => status !== 'connecting');
  return (
    <AppLink
      href={connected ? withTabLink('/wall') : '/wall'}
      target="_blank"
      prefetch={false}
      title={t('shell.open-the-wall')}
      className={toolClass}
    >
      <MonitorPlay aria-hidden className="size-3.5" />
      <span className="lg:sr-only">{t('shell.open-the-wall')}</span>
    </AppLink>
  );
}
