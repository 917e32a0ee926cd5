import type { ViewRequest } from '@/lib/access/view';
import type { Translatable } from '@/lib/contract/message';
import type { Notifications } from '@/lib/contract/views/notifications';
import { checkChannel } from '@/lib/features/gates/tier-limits';
import { notificationsFor } from './notifications';

export function notificationsView(request: ViewRequest): Translatable<Notifications> {
  checkChannel(request.brain, request.viewer);
  const grouped = request.query.get('grouped') !== '0';
  const notifications = notificationsFor(request, grouped);
  return { notifications, unread: notifications.filter(({ read }) => !read).length };
}
