import type { ViewRequest } from '@/lib/access/view';
import type { Translatable } from '@/lib/contract/message';
import type { Notifications } from '@/lib/contract/views/notifications';
import { checkChannel } from '@/lib/features/gates/tier-limits';
import { notificationsFor } from './notifications';

const NOTIFICATIONS_SHOWN = 100;

export function notificationsView(request: ViewRequest): Translatable<Notifications> {
  checkChannel(request.brain, request.viewer);
  const grouped = request.query.get('grouped') !== '0';
  const notifications = notificationsFor(request, grouped).slice(
    0,
    grouped ? NOTIFICATIONS_SHOWN : undefined,
  );
  return { notifications, unread: notifications.filter(({ read }) => !read).length };
}
