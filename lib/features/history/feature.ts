import type { Feature } from '@/lib/access/feature';
import { planDismiss, planReapply } from './overwritten';
import { planUndo } from './undo';
import { changeView, historyView } from './views';

export const historyFeature = {
  views: {
    history: [
      'Who changed what and when: ?q=&by=, and ?outside=1 for commits and saves too. Paged. In a long history, the total stops just past the page and page.exact is false.',
      historyView,
    ],
    'history/{id}': ['One change, with its diffs.', changeView],
  },
  actions: {
    'history.undo': ['people', planUndo],
    'history.reapply': ['people', planReapply],
    'history.dismiss': ['people', planDismiss],
  },
} satisfies Feature;
