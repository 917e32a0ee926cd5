import type { LongList } from '@/lib/base/lists';
import type { Brain } from '../brain';
import { derive } from '../derive';
import type { ListedRun } from '../plan';
import { selectedList, type Selection } from '../selected-list';
import { ownRunsOf } from './hold';
import { IS_WORK } from './questions';
import { isFinished, isPartial, openInteractions, type Run } from './run';
import { RUNS_FOLDER } from './runs';

export function listedRun(run: Run): ListedRun {
  const { id, startedAt, endedAt, phase } = run;
  const outcome = phase !== 'active' && isFinished(run) ? phase : undefined;
  return { id, workflow: run.definition.id, startedAt, endedAt, outcome, partial: isPartial(run) };
}

interface RunRow extends Pick<ListedRun, 'id' | 'workflow' | 'startedAt'> {
  endedAt: number | null;
  outcome: ListedRun['outcome'] | null;
  isPartial: number;
  isForeign: number;
}

export type RunSelection = Partial<Omit<Selection, 'table'>>;

/** Newest first unless `order` says otherwise. Of two that started together, the last by name is newer. */
export function listedRuns(brain: Brain, selection: RunSelection = {}): LongList<ListedRun> {
  const { where = 'true', values, order = 'startedAt DESC, id DESC' } = selection;
  // A log that cannot be read has a row with no start.
  const readable = `startedAt IS NOT NULL AND ${where}`;
  // In English: this is SQL.
  const columns = 'id, workflow, startedAt, endedAt, outcome, isPartial, isForeign';
  return selectedList(
    brain,
    { table: 'runs', columns, where: readable, values, order },
    (row: RunRow) => ({
      id: row.id,
      workflow: row.workflow,
      startedAt: row.startedAt,
      endedAt: row.endedAt ?? undefined,
      outcome: row.outcome ?? undefined,
      partial: !!row.isPartial,
      foreign: row.isForeign ? true : undefined,
    }),
  );
}

/** The finished runs in which something went wrong, newest first. */
export function troubledRuns(brain: Brain) {
  const sql =
    'SELECT id, workflow, causes FROM runs WHERE causes IS NOT NULL ORDER BY startedAt DESC';
  return brain.select<{ id: string; workflow: string; causes: string }>('runs', sql);
}

/** The diffs that an earlier release stored beside logs, whether or not they are still there. */
export function diffFilesOfRuns(brain: Brain): string[] {
  const sql =
    'SELECT runs.id, value AS seq FROM runs, json_each(diffFiles) WHERE diffFiles IS NOT NULL';
  return brain
    .select<{ id: string; seq: number }>('runs', sql)
    .map(({ id, seq }) => `${RUNS_FOLDER}/${id}/${seq}.changes.json`);
}

/** Every question that awaits a person, oldest first. */
export const openQuestionsOf = derive((brain) =>
  ownRunsOf(brain)
    .flatMap((run) => openInteractions(run).map((interaction) => ({ run, interaction })))
    .sort((a, b) => a.interaction.token - b.interaction.token),
);

/** Selects the work that succeeded or failed. */
export const JUDGED = `outcome IN ('succeeded', 'failed') AND ${IS_WORK}`;
