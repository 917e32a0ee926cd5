import { computed } from '@preact/signals-core';
import type { LongList } from '@/lib/base/lists';
import { MINUTE } from '@/lib/base/time';
import type { ListedRun } from '@/lib/brain/plan';
import { foreignRecord } from '@/lib/brain/runs/foreign-record';
import { heldRunsOf, ownRunsOf } from '@/lib/brain/runs/hold';
import {
  listedRun,
  listedRuns,
  openQuestionsOf,
  type RunSelection,
} from '@/lib/brain/runs/listed-runs';
import { isOpen, type Run } from '@/lib/brain/runs/run';
import { latestRuns, runById, runsWhere, unfinishedRunsOf } from '@/lib/brain/runs/runs';
import { lastMoveOf, runsWithoutWorkerOf, switchesAwaited } from '@/lib/brain/runs/status';
import { AMONG, matching } from '@/lib/brain/selected-list';
import { workflowsOf } from '@/lib/brain/workflows/workflows';
import type { Translatable } from '@/lib/contract/message';
import type { InteractionView, RunSummary } from '@/lib/contract/views/workflows';
import { perViewer } from '../per-viewer';
import { mayRead, notFound } from '../policy';
import { mentionsHidden, shownId } from '../redaction';
import { seesSessions, type Reader, type Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { runName } from './run-name';
import { mayAnswer } from './run-rights';
import { recordSteps, recordSummary } from './seen-record';
import { SeenRun } from './seen-run';
import { heldStep } from './seen-wait';

type OpenQuestion = ReturnType<typeof openQuestionsOf>[number];

/** A record that another program wrote is named as that program chose, perhaps after a hidden agent. */
function seesListed(
  reader: Viewpoint,
  { id, workflow, foreign }: Pick<ListedRun, 'id' | 'workflow' | 'foreign'>,
): boolean {
  const file = workflowsOf(wholeOf(reader.brain)).get(workflow)?.file;
  if (!foreign || (file && mayRead(reader.brain, reader.viewer, file.path))) return true;
  return [id, workflow].every((name) => shownId(reader, name) === name);
}

/** The ids of the records that `seesListed` hides, in JSON. */
const hiddenRecordsOf = perViewer((whole) =>
  computed(() => {
    if (whole.viewer.role !== 'fork') return '[]';
    const sql = 'SELECT id, workflow FROM runs WHERE isForeign';
    const rows = whole.brain.select<{ id: string; workflow: string }>('runs', sql);
    const hidden = rows.filter((row) => !seesListed(whole, { ...row, foreign: true }));
    return JSON.stringify(hidden.map(({ id }) => id));
  }),
);

/** The runs that the viewer may know of, newest first. */
export function seenRuns(reader: Reader, selection: RunSelection = {}): LongList<ListedRun> {
  const whole = wholeOf(reader.brain);
  const hidden = hiddenRecordsOf(reader).value;
  if (hidden === '[]') return listedRuns(whole, selection);
  const { where = 'true', values = [], order } = selection;
  const shown = `id NOT ${AMONG} AND ${where}`;
  return listedRuns(whole, { where: shown, values: [hidden, ...values], order });
}

/** The length of `seenRuns`. SQLite counts a whole table by its pages, but a selection row by row. */
export function countRuns(reader: Reader): number {
  const sql = `SELECT (SELECT count(*) FROM runs) - count(*) AS count FROM runs
    WHERE startedAt IS NULL OR id ${AMONG}`;
  const hidden = hiddenRecordsOf(reader).value;
  return wholeOf(reader.brain).select<{ count: number }>('runs', sql, hidden)[0]?.count ?? 0;
}

/** Newest first. Whether one tells the viewer its project is for `SeenRun.given` to say. */
export function runsOfProject(
  reader: Reader,
  isProject: (name: string) => boolean,
): LongList<ListedRun> {
  const sql = 'SELECT DISTINCT project FROM runs WHERE project IS NOT NULL';
  const rows = wholeOf(reader.brain).select<{ project: string }>('runs', sql);
  const values = rows.map(({ project }) => project).filter(isProject);
  return seenRuns(reader, { where: `project IN (${values.map(() => '?').join()})`, values });
}

/** The run in which a worker had this conversation, which began at `startedAt`. */
export function runOfConversation(
  reader: Reader,
  id: string,
  startedAt: number,
): SeenRun | undefined {
  const whole = wholeOf(reader.brain);
  const holdsIt = ({ events }: Run) => events.some(({ conversation }) => conversation === id);
  const where =
    'conversations IS NOT NULL AND endedAt >= ? AND instr(conversations, ?) ORDER BY endedAt LIMIT 1';
  const run =
    unfinishedRunsOf(whole).find(holdsIt) ??
    runsWhere(whole, where, startedAt - MINUTE, JSON.stringify(id))[0];
  const seen = run && new SeenRun(reader, run);
  return seen?.showsConversation(id) ? seen : undefined;
}

/** The agents as which the step that held this conversation was done. */
export function agentsOfConversation(reader: Reader, run: SeenRun, id: string): string[] {
  const events = runById(wholeOf(reader.brain), run.id)?.events ?? [];
  const step = events.find(({ conversation }) => conversation === id)?.step;
  return events.flatMap((event) => (event.step === step && event.lease?.agent) || []);
}

/** One of our own runs. Undefined for a record that another program wrote. */
export function seenRun(reader: Reader, id: string): SeenRun | undefined {
  const run = runById(wholeOf(reader.brain), id);
  return run && new SeenRun(reader, run);
}

export function seenRecord(reader: Reader, id: string) {
  const record = foreignRecord(wholeOf(reader.brain), id);
  if (!record || !seesListed(reader, { ...record, foreign: true })) throw notFound('run');
  return {
    summary: recordSummary(reader, record),
    steps: recordSteps(reader, record),
    problem: record.problem,
  };
}

export function listedSummary(reader: Reader, listed: ListedRun): Translatable<RunSummary> {
  const record = listed.foreign && foreignRecord(wholeOf(reader.brain), listed.id);
  if (record) return recordSummary(reader, record);
  return seenRun(reader, listed.id)?.summary() ?? unreadSummary(reader, listed);
}

/** A run whose file was deleted or damaged is listed until the index has caught up. */
function unreadSummary(reader: Reader, listed: ListedRun): Translatable<RunSummary> {
  const { id, workflow, startedAt, endedAt, partial, outcome: status = 'failed' } = listed;
  const unread = { outcome: undefined, problem: undefined, steps: [], errors: [], escalations: [] };
  return recordSummary(reader, { id, workflow, startedAt, endedAt, partial, status, ...unread });
}

function seenQuestion(reader: Reader, { run, interaction }: OpenQuestion) {
  const { id, level, permission } = interaction;
  const isWithheld =
    !!permission || run.events.some(({ ask, withheld }) => withheld && ask?.id === id);
  return { question: new SeenRun(reader, run).interaction(interaction), level, isWithheld };
}

/** At most `most` of the questions that await a person, oldest first, with how far each has gone up. */
export function openQuestions(reader: Reader, most: number) {
  return openQuestionsOf(wholeOf(reader.brain))
    .slice(0, most)
    .map((open) => seenQuestion(reader, open));
}

export function answerable(reader: Reader): OpenQuestion[] {
  return openQuestionsOf(wholeOf(reader.brain)).filter(
    ({ run, interaction }) =>
      mayAnswer(reader.viewer, run, interaction) && !isHiddenAt(reader, run, interaction.step),
  );
}

/** As `openQuestions`, but only those that the viewer can answer. */
export function answerableQuestions(reader: Reader, most: number) {
  return answerable(reader)
    .slice(0, most)
    .map((open) => seenQuestion(reader, open));
}

/** The newest `most` of the runs that are held back in this copy, newest first. */
export function heldRuns(reader: Reader, most: number): Translatable<RunSummary>[] {
  return [...heldRunsOf(wholeOf(reader.brain)).keys()]
    .slice(-most)
    .reverse()
    .map((run) => new SeenRun(reader, run).summary());
}

/** The newest `most` of the runs that a worker's wait holds up, newest first. */
export function delayedRuns(reader: Reader, most: number) {
  return ownRunsOf(wholeOf(reader.brain))
    .flatMap((run) => {
      const wait = heldStep(reader, run)?.wait;
      return wait ? { run, wait } : [];
    })
    .slice(-most)
    .reverse()
    .map(({ run, wait }) => ({ run: new SeenRun(reader, run).summary(), wait }));
}

/** The newest `most` of the runs that wait for a worker, newest first. */
export function runsWithoutWorker(reader: Reader, most: number) {
  return runsWithoutWorkerOf(wholeOf(reader.brain))
    .slice(-most)
    .reverse()
    .map((run) => ({
      id: run.id,
      title: runName(reader, run),
      workflow: run.definition.id,
      since: lastMoveOf(run),
      switches: switchesAwaited(wholeOf(reader.brain), run).filter(
        (agent) => !mentionsHidden(reader.brain, reader.viewer, agent),
      ),
    }));
}

/** The last `most` questions of the last `most` runs that no longer await an answer, newest first. */
export function closedQuestions(reader: Reader, most: number): Translatable<InteractionView>[] {
  return latestRuns(wholeOf(reader.brain), most)
    .flatMap((run) =>
      [...run.interactions.values()]
        .filter((each) => !isOpen(each))
        .map((interaction) => ({ run, interaction })),
    )
    .slice(-most)
    .reverse()
    .map(({ run, interaction }) => new SeenRun(reader, run).interaction(interaction));
}

/** Our own, oldest first. */
export function unfinishedRuns({ brain }: Reader): ListedRun[] {
  return unfinishedRunsOf(wholeOf(brain)).map(listedRun);
}

/** Those that have any of the terms, the best first. What was typed counts for the host alone. */
export function runsWithWords(reader: Reader, terms: string[]): LongList<ListedRun> {
  const words = seesSessions(reader.viewer) ? '(label || typed)' : 'label';
  return seenRuns(reader, matching(words, terms, 'startedAt DESC, id DESC'));
}
