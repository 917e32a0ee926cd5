import { Bell as BellIcon } from 'lucide-react';
import { useState } from 'react';
import { useBriefingAddress } from '@/components/briefings/address';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy';
import { useViewStore } from '@/lib/client/stores';
import { t } from '@/lib/client/words';
import { formatUnread, useAlerts } from './use-alerts';

const NotificationPanel = lazyDialog(() => import('./notification-panel'));

export function Bell() {
  const unread = useAlerts().data?.unread ?? 0;
  const epoch = useViewStore((state) => state.epoch);
  const [open, setOpen] = useState(false);
  useBriefingAddress();

  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        icon={BellIcon}
        aria-label={
          unread > 0
            ? t('notifications.notifications-unread', { unread })
            : t('notifications.notifications')
        }
        aria-haspopup="dialog"
        className="relative"
        onClick={() => setOpen(true)}
      >
        {unread > 0 && (
          <span className="absolute -top-0.5 left-4 min-w-4 rounded-full bg-accent px-1 text-[0.625rem] leading-4 font-semibold text-canvas tabular-nums">
            {formatUnread(unread)}
          </span>
        )}
      </Button>
      {open && <NotificationPanel key={epoch} onClose={() => setOpen(false)} />}
    </>
  );
}
