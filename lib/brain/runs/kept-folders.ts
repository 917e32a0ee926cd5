import { scratchNameOf, type KeptFolder } from '@/lib/contract/work';
import type { Brain } from '../brain';
import type { FolderRecord } from '../run-work';
import { isFinished, type Run } from './run';
import { latestRuns, runById, unfinishedRunsOf } from './runs';

/** For a folder whose name is not its run's id, as when that holds an accent. */
const RUNS_SEARCHED = 100;

const nameOf = ({ folder }: FolderRecord) => folder.split(/[/\\]/).at(-1) ?? '';

function belongsTo(record: FolderRecord, run: Run): boolean {
  const name = nameOf(record);
  return name === scratchNameOf(run.id) || name === run.branch?.name.replace(/^cosmos./, '');
}

/** A run that is retried works in its folder again. */
export function keptFoldersOf(brain: Brain): KeptFolder[] {
  const unfinished = unfinishedRunsOf(brain);
  return brain.runWork
    .folders()
    .filter((record) => !unfinished.some((run) => belongsTo(record, run)))
    .map((record) => {
      const name = nameOf(record);
      const run = runById(brain, name)
        ? name
        : latestRuns(brain, RUNS_SEARCHED).find((each) => belongsTo(record, each))?.id;
      return { ...record, run: run ?? null };
    });
}

export function foldersKeptFor(brain: Brain, run: Run): KeptFolder[] {
  const records = isFinished(run) ? brain.runWork.folders() : [];
  return records.filter((each) => belongsTo(each, run)).map((each) => ({ ...each, run: run.id }));
}
