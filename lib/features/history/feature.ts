import type { Feature } from '@/lib/access/feature';
import { planUndo } from './undo';
import { changeView, historyView } from './views';

export const historyFeature = {
  views: {
    history: ['Who changed what and when: ?q=&by=. Paged.', historyView],
    'history/{id}': ['One change, with its diffs.', changeView],
  },
  actions: {
    'history.undo': ['people', planUndo],
  },
} satisfies Feature;
