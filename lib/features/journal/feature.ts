import type { Feature } from '@/lib/access/feature';
import { journalView } from './view';

export const journalFeature = {
  views: {
    journal: [
      'What happened on one day: ?day=YYYY-MM-DD, by default today, in ?timeZone=. Paged.',
      journalView,
    ],
  },
} satisfies Feature;
