import { Sunrise } from 'lucide-react';
import { LATEST } from '@/components/briefings/address';
import { ButtonLink } from '@/components/ui/app-link';
import { Dialog } from '@/components/ui/dialog';
import { briefingHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import { NotificationList } from './notification-list';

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
