import { scratchNameOf, type KeptFolder } from '@/lib/contract/work';
import type { Brain } from '../brain';
import type { FolderRecord } from '../run-work';
import { isFinished, type Run } from './run';
import { runsOf } from './runs';

const nameOf = ({ folder }: FolderRecord) => folder.split(/[/\\]/).at(-1) ?? '';

function belongsTo(record: FolderRecord, run: Run): boolean {
  const name = nameOf(record);
  return name === scratchNameOf(run.id) || name === run.branch?.name.replace(/^cosmos./, '');
}

/** A run that is retried works in its folder again. */
export function keptFoldersOf(brain: Brain): KeptFolder[] {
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
