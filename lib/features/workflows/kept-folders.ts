import { seesSessions } from '@/lib/access/seen-sessions';
import type { Reader, WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import type { FolderRecord } from '@/lib/brain/run-work';
import { unfiltered } from '@/lib/brain/unfiltered';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { scratchNameOf, type KeptFolder, type KeptFoldersView } from '@/lib/contract/work';
import type { ActionOf } from '@/lib/contract/write';
import { isFinished, type Run } from './run';
import { runsOf } from './runs';

const nameOf = ({ folder }: FolderRecord) => folder.split(/[/\\]/).at(-1) ?? '';

function belongsTo(record: FolderRecord, run: Run): boolean {
  const name = nameOf(record);
  return name === scratchNameOf(run.id) || name === run.branch?.name.replace(/^cosmos./, '');
}

/** A run that is retried works in its folder again. */
function keptFoldersOf(brain: Brain): KeptFolder[] {
  const { unfinished, recent, byId } = runsOf(brain);
  return brain.runWork
    .folders()
    .filter((record) => !unfinished.some((run) => belongsTo(record, run)))
    .map((record) => {
      const name = nameOf(record);
      const run = byId.has(name) ? name : recent.find((each) => belongsTo(record, each))?.id;
      return { ...record, run: run ?? null };
    });
}

export function foldersKeptFor(brain: Brain, run: Run): KeptFolder[] {
  const records = isFinished(run) ? brain.runWork.folders() : [];
  return records.filter((each) => belongsTo(each, run)).map((each) => ({ ...each, run: run.id }));
}

export function keptFoldersView({ brain, viewer }: Reader): KeptFoldersView {
  const isRunner = viewer.principal.kind === 'runner';
  if (!isRunner && !seesSessions(viewer)) return { folders: [], bytes: 0 };
  const whole = unfiltered(brain);
  const folders = keptFoldersOf(whole);
  return {
    folders,
    bytes: folders.reduce((total, { bytes }) => total + bytes, 0),
    unfinished: isRunner ? runsOf(whole).unfinished.map(({ id }) => id) : undefined,
  };
}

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
  if (revision !== action.revision) throw new Refusal('conflict', say('folders.changed-since'));
  return { summary: say('folders.discard-asked'), work: { type: 'discard', folder } };
}
