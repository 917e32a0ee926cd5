import { mergeNewestFirst, type LongList } from '@/lib/base/lists';
import type { Brain } from '../brain';
import { derive } from '../derive';
import { parseJsonLine } from '../log-line';
import { stem } from '../paths';
import type { ListedRun } from '../plan';
import type { Shelving } from '../shelving';
import { foreignRecordsOf, readRecord, type RunRecord } from './foreign-record';
import { ownRunsOf } from './hold';
import { isFinished, isPartial, openInteractions, type Run } from './run';
import { replayLog, runShelf, runsOf, type Setback, type SettledRun } from './runs';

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

function listedRecord(record: RunRecord): ListedRun {
  const { id, workflow, startedAt, endedAt, status, partial } = record;
  const outcome = status === 'running' || status === 'waiting' ? undefined : status;
  const setbacks = record.errors.length + record.escalations.length;
  return { id, workflow, startedAt, endedAt, outcome, partial, setbacks, foreign: true };
}

export function setbacksIn(source: Run | RunRecord): Setback[] {
  if ('errors' in source) {
    return [
      ...source.errors.map((cause): Setback => ({ trigger: 'error', cause })),
      ...source.escalations.map((cause): Setback => ({ trigger: 'escalation', cause })),
    ];
  }
  return source.events.flatMap(({ type, text, step, result, withheld }): Setback[] => {
    // A cause ends up in a proposal, which is a file of the brain.
    if (withheld) return [];
    const place = { cause: String(text), step, stepId: source.steps[step ?? -1]?.step.id };
    if (result && result.status !== 'ok') return [{ trigger: 'error', ...place }];
    return type === 'escalate' || type === 'blocked_on'
      ? [{ trigger: 'escalation', ...place }]
      : [];
  });
}

function settledRun(listed: SettledRun, source: Run | RunRecord): SettledRun | undefined {
  const causes = setbacksIn(source);
  return listed.outcome && (causes.length > 0 ? { ...listed, causes } : listed);
}

/** A run has its log, its record, and a folder of the payloads that are too large for the log. */
export const runShelving: Shelving<SettledRun> = {
  ...runShelf,
  endings: ['.jsonl', '.yml', ''],
  summarise([log, record]) {
    if (!log) return record && settledRun(listedRecord(readRecord(record)), readRecord(record));
    const lines = log.text.split('\n').slice(0, -1).map(parseJsonLine);
    const { run, skipped } = replayLog(
      stem(log.path),
      lines.filter((line) => line !== undefined),
    );
    if (!run || skipped > 0) return undefined;
    const { by, project, lastToken } = run;
    return settledRun({ ...listedRun(run), by, project, lastToken }, run);
  },
};

/** Of two that started together, the last by name comes first. */
export const unsettledRunsOf = derive((brain): ListedRun[] =>
  [
    ...[...foreignRecordsOf(brain).values()].map(listedRecord),
    ...runsOf(brain).recent.map(listedRun),
  ].reverse(),
);

/** Newest first. */
export const listedRunsOf = derive((brain) =>
  mergeNewestFirst<ListedRun>(unsettledRunsOf(brain), brain.settled(runShelf).all, runShelf.timeOf),
);

/** Newest first. */
export function listedRunsOfWorkflow(brain: Brain, id: string): LongList<ListedRun> {
  const unsettled = unsettledRunsOf(brain).filter(({ workflow }) => workflow === id);
  return mergeNewestFirst(unsettled, brain.settled(runShelf).group(id), runShelf.timeOf);
}

/** Every question that awaits a person, oldest first. */
export const openQuestionsOf = derive((brain) =>
  ownRunsOf(brain)
    .flatMap((run) => openInteractions(run).map((interaction) => ({ run, interaction })))
    .sort((a, b) => a.interaction.token - b.interaction.token),
);
