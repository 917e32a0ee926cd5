import type { Feature } from '@/lib/access/feature';
import { keptFoldersView } from '@/lib/access/records/seen-branch';
import { changesView } from '@/lib/access/records/seen-changes';
import { workView } from '@/lib/access/records/seen-work';
import { planDiscard, planKeep, planOpen } from './folder-actions';
import { planBranch, planCommit, planShow } from './work-actions';

/** What a run does in a project's repository. */
export const workFeature = {
  views: {
    'changes/{id}': [
      "The diff of a run's branch, with warnings; ?step= as of that step's result, ?path= one file.",
      changesView,
    ],
    'kept-folders': ['The folders that hold work which is on no branch.', keptFoldersView],
    work: ['The steps at work, with their output; ?run= filters.', workView],
  },
  actions: {
    'task.branch': ['runner', planBranch],
    'task.show': ['runner', planShow],
    'run.commit': ['runner', planCommit],
    'folder.keep': ['runner', planKeep],
    'folder.open': ['host', planOpen],
    'folder.discard': ['host', planDiscard],
  },
} satisfies Feature;
