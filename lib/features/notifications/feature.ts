import type { Feature } from '@/lib/access/feature';
import { notificationsView, planMarkRead } from './notifications';

export const notificationsFeature = {
  views: {
    notifications: ['What is new, and what awaits you: ?grouped=0.', notificationsView],
  },
  actions: {
    'notifications.read': ['people', planMarkRead],
  },
} satisfies Feature;
