import { derive } from '@/lib/brain/derive';
import type { RunStatus } from '@/lib/contract/views/ambient';
import { foreignRecordsOf, type RunRecord } from './record';
import { isFinished, openInteractions, type Run } from './run';
import { runsOf } from './runs';

/** A run of ours or a record of another program's, as lists and statistics need it. */
export interface ListedRun {
  id: string;
  workflow: string;
  startedAt: number;
  endedAt: number | undefined;
  /** Undefined until it has finished. */
  outcome: RunStatus | undefined;
  source: { run: Run } | { record: RunRecord };
}

export function listedRun(run: Run): ListedRun {
  const { id, startedAt, endedAt, phase } = run;
  const outcome = phase !== 'active' && isFinished(run) ? phase : undefined;
  return { id, workflow: run.definition.id, startedAt, endedAt, outcome, source: { run } };
}

/** Newest first. */
export const listedRunsOf = derive((brain): ListedRun[] => {
  const own = runsOf(brain).all.map(listedRun);
  const foreign = foreignRecordsOf(brain).map((record): ListedRun => {
    const { id, workflow, startedAt, endedAt, status } = record;
    const outcome = status === 'running' || status === 'waiting' ? undefined : status;
    return { id, workflow, startedAt, endedAt, outcome, source: { record } };
  });
  return [...foreign, ...own].sort((a, b) => a.startedAt - b.startedAt).reverse();
});

/** Every question that awaits a person, oldest first. */
export const openQuestionsOf = derive((brain) =>
  runsOf(brain)
    .unfinished.flatMap((run) => openInteractions(run).map((interaction) => ({ run, interaction })))
    .sort((a, b) => a.interaction.token - b.interaction.token),
);
