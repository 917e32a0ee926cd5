import { parseJson } from '@/lib/base/json/parse';
import { HOUR } from '@/lib/base/time';
import type { Diagnostic } from '@/lib/contract/common';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Brain, SqlValue } from '../brain';
import { copiedFrom } from '../copies';
import { derive } from '../derive';
import { warning } from '../documents';
import { NO_RUN_DETAILS } from '../run-details';
import { eventSchema, type RunEvent } from './events';
import { applyEvent, copyRun, isFinished, startRun, type Run } from './run';
import { withDetail } from './withholding';

export const RUNS_FOLDER = 'ambient/runs';

export function logPath(id: string): string {
  return `${RUNS_FOLDER}/${id}.jsonl`;
}

export function payloadPath(id: string, seq: number): string {
  return `${RUNS_FOLDER}/${id}/${seq}.json`;
}

interface Replayed {
  lines: number;
  run: Run | undefined;
  skipped: number;
}

const replayed = new WeakMap<object, Replayed>();

/** Replays only the lines that are new since the last time. */
export function replayLog(
  id: string,
  lines: readonly unknown[],
  details = NO_RUN_DETAILS,
): Replayed {
  const known = replayed.get(lines) ?? { lines: 0, run: undefined, skipped: 0 };
  if (known.lines === lines.length) return known;
  let { skipped } = known;
  let run = known.run && copyRun(known.run);
  for (const line of lines.slice(known.lines)) {
    const event = eventSchema.safeParse(line).data;
    try {
      if (event && run) applyEvent(run, withDetail(id, event, details));
      else if (event?.start && event.version) run = startRun(id, event, event.start);
      else skipped++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      skipped++;
    }
  }
  const result = { lines: lines.length, run, skipped };
  replayed.set(lines, result);
  return result;
}

/** Undefined where there is no log, or none that can be read. Only a new line is replayed. */
export function runById(brain: Brain, id: string): Run | undefined {
  if (!/^[^_./][^/]*$/.test(id) || copiedFrom(brain, logPath(id))) return undefined;
  return replayLog(id, brain.log(logPath(id)), brain.runDetails).run;
}

/** The runs of ours that a query of the index finds. */
export function runsWhere(brain: Brain, where: string, ...values: SqlValue[]): Run[] {
  const sql = `SELECT id FROM runs WHERE NOT isForeign AND ${where}`;
  return brain
    .select<{ id: string }>('runs', sql, ...values)
    .flatMap(({ id }) => runById(brain, id) ?? []);
}

/** Few runs last more than an hour, so an index of their own finds them at once. */
// In English: this is SQL.
export const IS_LONG = `ifnull(endedAt - startedAt > ${HOUR}, true)`;

/** The last `most` runs that started after `since` and were under way as this one started, oldest first. */
export function runsUnderWayAt(
  brain: Brain,
  { id, startedAt }: Run,
  since: number,
  most: number,
): Run[] {
  const underWay = `(startedAt, id) < (?2, ?3) AND (endedAt IS NULL OR endedAt > ?2)`;
  const where = `rowid IN (SELECT rowid FROM runs WHERE startedAt >= ?2 - ${HOUR} AND ${underWay}
      UNION ALL SELECT rowid FROM runs INDEXED BY runs_long WHERE ${IS_LONG} AND startedAt >= ?1 AND ${underWay})
    ORDER BY startedAt DESC, id DESC LIMIT ?4`;
  return runsWhere(brain, where, since, startedAt, id, most).reverse();
}

/** Oldest first. */
export const unfinishedRunsOf = derive((brain) =>
  runsWhere(brain, 'outcome IS NULL ORDER BY startedAt, id').filter((run) => !isFinished(run)),
);

/** The newest `most`, oldest first. */
export function latestRuns(brain: Brain, most: number): Run[] {
  return runsWhere(brain, 'true ORDER BY startedAt DESC, id DESC LIMIT ?', most).reverse();
}

/** The highest token that any run has given out. */
export function lastTokenOf(brain: Brain): number {
  const sql = 'SELECT max(lastToken) AS token FROM runs';
  return brain.select<{ token: number | null }>('runs', sql)[0]?.token ?? 0;
}

/** What is wrong with the log of a run, by its id. */
export const damagedRunsOf = derive((brain) => {
  const sql = 'SELECT id FROM runs WHERE isDamaged';
  const rows = brain.select<{ id: string }>('runs', sql);
  return new Map(
    rows.map(({ id }): [string, Diagnostic] => {
      const message = runById(brain, id)
        ? say('workflows.log-lines-skipped', { id })
        : say('workflows.log-unreadable', { id });
      return [id, warning('damaged_run', message)];
    }),
  );
});

export function payloadOf(brain: Brain, run: Run, event: RunEvent): unknown {
  if (event.payloadBytes === undefined) return event.payload;
  const { seq, at, withheld } = event;
  const json = withheld
    ? brain.runDetails.payloadOf({ run: run.id, seq, at })
    : brain.file(payloadPath(run.id, seq))?.text;
  const payload = parseJson(json ?? '');
  // In English: it stands for a payload, which a worker may read.
  return payload ?? { missing: 'The file that held this payload is gone or damaged.' };
}

/** A payload is whatever an agent or a person sent. With no event, or no object, it has no fields. */
export function fieldsOf(brain: Brain, run: Run, event: RunEvent | undefined) {
  return Object(event && payloadOf(brain, run, event));
}

export const lastReturnOf = ({ events }: Run) => events.findLast(({ type }) => type === 'return');

/** What the run's worker last gave as its result. */
export const lastResultOf = (brain: Brain, run: Run): unknown =>
  fieldsOf(brain, run, lastReturnOf(run)).result;

export function eventAt(run: Run, seq: number | undefined): RunEvent | undefined {
  return seq === undefined ? undefined : run.events.findLast((event) => event.seq === seq);
}

/** A task is a step of a run, whoever holds it. */
export function taskId(run: Run, index: number): string {
  return `${run.id}:t${index + 1}`;
}

/** The run that a task's or a question's id belongs to. */
export function runOwning(brain: Brain, id: string): Run | undefined {
  return runById(brain, id.slice(0, id.lastIndexOf(':')));
}

/** The jobs about one thing, newest first: a to-do by its `todoIdOf`, or a key of another subject. */
export function jobsAbout(brain: Brain, subject: string, most = 1): Run[] {
  return runsWhere(brain, 'todo = ? ORDER BY startedAt DESC, id DESC LIMIT ?', subject, most);
}
