import type { Feature } from '@/lib/access/feature';
import { changesView } from './changes';
import { planBranch, planShow, workView } from './work';

/** What a run does in a project's repository. */
export const workFeature = {
  views: {
    'changes/{id}': ["The diff of a run's branch; ?step= as of that step's result.", changesView],
    work: ['The steps at work, with their output; ?run= filters.', workView],
  },
  actions: {
    'task.branch': ['runner', planBranch],
    'task.show': ['runner', planShow],
  },
} satisfies Feature;
