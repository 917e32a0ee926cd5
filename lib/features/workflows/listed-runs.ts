import { derive } from '@/lib/brain/derive';
import type { ListedRun } from '@/lib/brain/plan';
import { ownRunsOf } from './hold';
import { foreignRecordsOf } from './record';
import { isFinished, isPartial, openInteractions, type Run } from './run';
import { runsOf } from './runs';

export function listedRun(run: Run): ListedRun {
  const { id, startedAt, endedAt, phase } = run;
  const outcome = phase !== 'active' && isFinished(run) ? phase : undefined;
  const { definition, setbacks } = run;
  return {
    id,
    workflow: definition.id,
    startedAt,
    endedAt,
    outcome,
    partial: isPartial(run),
    setbacks,
  };
}

/** Newest first. */
export const listedRunsOf = derive((brain): ListedRun[] => {
  const own = runsOf(brain).all.map(listedRun);
  const foreign = [...foreignRecordsOf(brain).values()].map((record): ListedRun => {
    const { id, workflow, startedAt, endedAt, status, partial } = record;
    const outcome = status === 'running' || status === 'waiting' ? undefined : status;
    const setbacks = record.errors.length + record.escalations.length;
    return { id, workflow, startedAt, endedAt, outcome, partial, setbacks };
  });
  return [...foreign, ...own].sort((a, b) => a.startedAt - b.startedAt).reverse();
});

/** Every question that awaits a person, oldest first. */
export const openQuestionsOf = derive((brain) =>
  ownRunsOf(brain)
    .flatMap((run) => openInteractions(run).map((interaction) => ({ run, interaction })))
    .sort((a, b) => a.interaction.token - b.interaction.token),
);
