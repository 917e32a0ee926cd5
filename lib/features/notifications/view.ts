import type { View } from '@/lib/access/feature';
import { checkChannel } from '@/lib/features/gates/tier-limits';
import { notificationsFor } from './notifications';

export const notificationsView: View<'notifications'> = (request) => {
  checkChannel(request.brain, request.viewer);
  const grouped = request.query.get('grouped') !== '0';
  const notifications = notificationsFor(request, grouped);
  return { notifications, unread: notifications.filter(({ read }) => !read).length };
};
