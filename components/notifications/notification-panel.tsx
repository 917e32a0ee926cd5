import { BellOff, CheckCheck, Sunrise } from 'lucide-react';
import { LATEST } from '@/components/briefings/address';
import { ButtonLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { briefingHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { DesktopSwitch } from './desktop-switch';
import { markRead } from './mark-read';
import { NotificationRow } from './notification-row';

const groups = [
  { title: t('notifications.awaiting-you'), awaits: true },
  { title: t('notifications.recent'), awaits: false },
];

export default function NotificationPanel({ onClose }: { onClose(): void }) {
  return (
    <Dialog
      side
      size="sm"
      title={t('notifications.notifications')}
      onClose={onClose}
      footer={
        <ButtonLink href={briefingHref(LATEST)} onClick={onClose} icon={Sunrise}>
          {t('notifications.briefing')}
        </ButtonLink>
      }
    >
      <NotificationList onLeave={onClose} />
    </Dialog>
  );
}

function NotificationList({ onLeave }: { onLeave(): void }) {
  const view = useView('notifications');
  const canWrite = useCanWrite();
  return (
    <ViewBoundary view={view} label={t('notifications.the-notifications')}>
      {({ notifications, unread }) => (
        <div className="flex min-h-full flex-col gap-3">
          {notifications.length === 0 ? (
            <EmptyState
              icon={BellOff}
              title={t('notifications.nothing-to-report')}
              className="flex-1"
            >
              {t('notifications.empty-hint')}
            </EmptyState>
          ) : (
            <div className="flex items-center justify-between text-xs text-muted">
              <span role="status">
                {unread > 0 ? t('notifications.unread', { unread }) : t('notifications.all-read')}
              </span>
              <Button
                size="sm"
                icon={CheckCheck}
                disabled={!canWrite || unread === 0}
                onClick={() => void markRead()}
              >
                {t('notifications.mark-all-read')}
              </Button>
            </div>
          )}
          {groups.map(({ title, awaits }) => {
            const members = notifications.filter((each) => each.awaits === awaits);
            if (members.length === 0) return null;
            return (
              <section key={title} aria-label={title}>
                <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
                <ul className="-mx-2">
                  {members.map((each) => (
                    <NotificationRow
                      key={each.id}
                      notification={each}
                      onRead={canWrite && !each.read ? () => void markRead(each.ids) : undefined}
                      onLeave={onLeave}
                    />
                  ))}
                </ul>
              </section>
            );
          })}
          <DesktopSwitch />
        </div>
      )}
    </ViewBoundary>
  );
}
