import type { Feature } from '@/lib/access/feature';
import { planMarkRead } from './notifications';
import { notificationsView } from './view';

export const notificationsFeature = {
  views: {
    notifications: ['What is new, and what awaits you: ?grouped=0.', notificationsView],
  },
  actions: {
    'notifications.read': ['people', planMarkRead],
  },
} satisfies Feature;
