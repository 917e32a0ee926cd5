import type { WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import { keptFoldersOf } from '@/lib/brain/runs/kept-folders';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict } from '@/lib/contract/refusals';
import type { KeptFolder } from '@/lib/contract/work';
import type { ActionOf } from '@/lib/contract/write';

function requireKept(brain: Brain, folder: string): KeptFolder {
  const kept = keptFoldersOf(brain).find((each) => each.folder === folder);
  if (!kept) throw new Refusal('not_found', say('folders.not-kept'));
  return kept;
}

export function planKeep(_: WriteContext, { folder, contents }: ActionOf<'folder.keep'>): Plan {
  return {
    summary: say('folders.recorded'),
    work: contents
      ? { type: 'keep', contents: { folder, ...contents } }
      : { type: 'forget', folder },
  };
}

export function planOpen({ brain }: WriteContext, { folder }: ActionOf<'folder.open'>): Plan {
  requireKept(brain, folder);
  return { summary: say('folders.opened'), work: { type: 'open', folder } };
}

export function planDiscard({ brain }: WriteContext, action: ActionOf<'folder.discard'>): Plan {
  const { folder, revision } = requireKept(brain, action.folder);
  if (revision !== action.revision) throw conflict('folders.changed-since');
  return { summary: say('folders.discard-asked'), work: { type: 'discard', folder } };
}
