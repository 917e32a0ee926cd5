import { stem, YAML_FILE } from '../paths';
import type { ListedRun } from '../plan';
import type { Facts, RecordKind } from '../record-kind';
import { searchWords } from '../selected-list';
import { wordingKeyOf } from '../wordings';
import { todoIdOf, type Definition } from '../workflows/definition';
import { sessionKeyOf } from './continued';
import { readRecord, type RunRecord } from './foreign-record';
import { listedRun } from './listed-runs';
import { opinionKeyOf } from './opinions';
import { isUnlanded } from './proof';
import { QUESTION_SUBJECT } from './questions';
import type { Run } from './run';
import { IS_LONG, replayLog, RUNS_FOLDER } from './runs';

/** An error or an escalation in a run. `step` is an index, and `stepId` that step's id. */
export interface Setback {
  trigger: 'error' | 'escalation';
  cause: string;
  step?: number;
  stepId?: string;
}

function setbacksIn(source: Run | RunRecord): Setback[] {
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

function listedRecord(record: RunRecord): ListedRun {
  const { id, workflow, startedAt, endedAt, status, partial } = record;
  const outcome = status === 'running' || status === 'waiting' ? undefined : status;
  return { id, workflow, startedAt, endedAt, outcome, partial, foreign: true };
}

const listOrNull = (items: unknown[]) => (items.length > 0 ? JSON.stringify(items) : null);

function subjectOf({
  todo,
  session,
  opinionOn,
  ask,
  wordsRuleOf,
}: NonNullable<Definition['job']>): string {
  if (ask) return QUESTION_SUBJECT;
  if (wordsRuleOf) return wordingKeyOf(wordsRuleOf);
  if (opinionOn) return opinionKeyOf(opinionOn.run);
  return todo ? todoIdOf(todo) : session ? sessionKeyOf(session) : '';
}

function factsOf(listed: ListedRun | undefined, source: Run | RunRecord | undefined): Facts {
  const run = source && 'events' in source ? source : undefined;
  const hasEnded = !!listed?.outcome;
  const job = run?.definition.job;
  return {
    workflow: listed?.workflow ?? null,
    startedAt: listed?.startedAt ?? null,
    endedAt: listed?.endedAt ?? null,
    outcome: listed?.outcome ?? null,
    isPartial: Number(!!listed?.partial),
    isForeign: Number(!!listed?.foreign),
    causes: listOrNull(hasEnded && source ? setbacksIn(source) : []),
    starter: run?.by ?? null,
    project: run?.project ?? null,
    // Null tells a workflow's run from a job, even if the workflow is named `job`.
    todo: job ? subjectOf(job) : null,
    agent: (job && run.definition.chain?.[0]?.agents[0]) ?? null,
    toFinish: !hasEnded || !run ? 0 : run.chore ? 2 : Number(isUnlanded(run)),
    hasLanded: Number(!!run?.landed),
    lastToken: run?.lastToken ?? 0,
    conversations: listOrNull(
      hasEnded ? (run?.events.flatMap((event) => event.conversation ?? []) ?? []) : [],
    ),
    diffFiles: listOrNull(
      run?.events.flatMap(({ seq, hasChanges }) => (hasChanges ? seq : [])) ?? [],
    ),
    label: searchWords([listed?.id, listed?.workflow, listed?.outcome]),
    typed: searchWords([run?.project, ...Object.values(run?.inputs ?? {})]).slice(0, 500),
  };
}

/** A run has its log, its record, and a folder of the payloads that are too large for the log. */
export const runKind: RecordKind = {
  table: 'runs',
  version: 8,
  schema: `CREATE TABLE runs (id TEXT PRIMARY KEY, workflow, startedAt, endedAt, outcome, isPartial, isForeign,
      causes, starter, project, todo, agent, toFinish, hasLanded, lastToken, conversations, diffFiles, label,
      typed, path, isDamaged);
    CREATE INDEX runs_by_start ON runs (startedAt, id, endedAt);
    CREATE INDEX runs_by_workflow ON runs (workflow, startedAt, id);
    CREATE INDEX runs_by_project ON runs (project, startedAt, id) WHERE project IS NOT NULL;
    CREATE INDEX runs_by_todo ON runs (todo, startedAt, id) WHERE todo IS NOT NULL;
    CREATE INDEX runs_that_are_jobs ON runs (startedAt, id) WHERE todo IS NOT NULL;
    CREATE INDEX runs_by_agent ON runs (agent, startedAt, id) WHERE agent IS NOT NULL;
    CREATE INDEX runs_by_token ON runs (lastToken);
    CREATE INDEX runs_unfinished ON runs (startedAt, id) WHERE outcome IS NULL;
    CREATE INDEX runs_long ON runs (startedAt, id, endedAt) WHERE ${IS_LONG};
    CREATE INDEX runs_to_finish ON runs (toFinish, startedAt) WHERE toFinish > 0;
    CREATE INDEX runs_landed ON runs (startedAt, id) WHERE hasLanded;
    CREATE INDEX runs_foreign ON runs (workflow, id) WHERE isForeign;
    CREATE INDEX runs_damaged ON runs (id) WHERE isDamaged;
    CREATE INDEX runs_troubled ON runs (startedAt) WHERE causes IS NOT NULL;
    CREATE INDEX runs_conversed ON runs (endedAt, conversations) WHERE conversations IS NOT NULL;
    CREATE INDEX runs_with_diff_files ON runs (id) WHERE diffFiles IS NOT NULL`,
  folders: [RUNS_FOLDER],
  names: /\.(jsonl|ya?ml)$/i,
  hasFolders: true,
  read(files, brain) {
    const log = files.find(({ path }) => path.endsWith('.jsonl'));
    const { run, skipped = 0 } = log
      ? replayLog(stem(log.path), brain.log(log.path), brain.runDetails)
      : {};
    const file = run ? undefined : files.findLast(({ path }) => YAML_FILE.test(path));
    const record = file && readRecord(file);
    const listed = run ? listedRun(run) : record && listedRecord(record);
    const isDamaged = Number(!!log && (!run || skipped > 0));
    return { ...factsOf(listed, run ?? record), path: file?.path ?? null, isDamaged };
  },
};
