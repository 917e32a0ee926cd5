import type { Feature } from '@/lib/access/feature';
import { inboxView } from './inbox';

export const inboxFeature = {
  views: {
    inbox: ['All that awaits a decision of yours, with one item for each.', inboxView],
  },
} satisfies Feature;
