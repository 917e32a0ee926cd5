import type { Planner } from '@/lib/access/feature';
import type { Brain } from '@/lib/brain/brain';
import { keptFoldersOf } from '@/lib/brain/runs/kept-folders';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict } from '@/lib/contract/refusals';
import type { KeptFolder } from '@/lib/contract/work';

function requireKept(brain: Brain, folder: string): KeptFolder {
  const kept = keptFoldersOf(brain).find((each) => each.folder === folder);
  if (!kept) throw new Refusal('not_found', say('folders.not-kept'));
  return kept;
}

export const planKeep: Planner<'folder.keep'> = (_, { folder, contents }) => {
  return {
    summary: say('folders.recorded'),
    work: contents
      ? { type: 'keep', contents: { folder, ...contents } }
      : { type: 'forget', folder },
  };
};

export const planOpen: Planner<'folder.open'> = ({ brain }, { folder }) => {
  requireKept(brain, folder);
  return { summary: say('folders.opened'), work: { type: 'open', folder } };
};

export const planDiscard: Planner<'folder.discard'> = ({ brain }, action) => {
  const { folder, revision } = requireKept(brain, action.folder);
  if (revision !== action.revision) throw conflict('folders.changed-since');
  return { summary: say('folders.discard-asked'), work: { type: 'discard', folder } };
};
