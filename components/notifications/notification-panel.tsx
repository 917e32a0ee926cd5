import { X } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Tabs } from '@/components/ui/tabs';
import { BriefingTab, LATEST } from '@/components/briefings/briefing-tab';
import { t } from '@/lib/client/words';
import { NotificationList } from './notification-list';

const tabs = [
  { value: 'notifications', label: t('notifications.notifications') },
  { value: 'briefing', label: t('notifications.briefing') },
] as const;

interface Props {
  /** The briefing to show; null for the notifications. */
  briefing: string | null;
  onBriefing(id: string | null): void;
  onClose(): void;
}

export default function NotificationPanel({ briefing, onBriefing, onClose }: Props) {
  return (
    <Dialog bare side size="sm" title={t('notifications.notifications')} onClose={onClose}>
      <Tabs
        label={t('notifications.notifications-and-briefing')}
        tabs={tabs}
        value={briefing ? 'briefing' : 'notifications'}
        onChange={(tab) => onBriefing(tab === 'briefing' ? LATEST : null)}
        className="flex-1 pt-2"
      >
        {briefing ? (
          <BriefingTab selected={briefing} onSelect={onBriefing} onLeave={onClose} />
        ) : (
          <NotificationList onBriefing={onBriefing} onLeave={onClose} />
        )}
      </Tabs>
      <Button
        variant="ghost"
        size="icon"
        icon={X}
        aria-label={t('notifications.close')}
        className="absolute top-1.5 right-2"
        onClick={onClose}
      />
    </Dialog>
  );
}
