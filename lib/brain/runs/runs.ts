import type { Diagnostic } from '@/lib/contract/common';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Brain } from '../brain';
import { derive } from '../derive';
import { filesIn, warning } from '../documents';
import { stem } from '../paths';
import type { ListedRun } from '../plan';
import { NO_RUN_DETAILS } from '../run-details';
import type { Shelf } from '../shelf';
import { eventSchema, type RunEvent } from './events';
import { applyEvent, copyRun, isFinished, startRun, type Run } from './run';
import { withDetail } from './withholding';

export const RUNS_FOLDER = 'ambient/runs';

/** An error or an escalation in a run. `step` is an index, and `stepId` that step's id. */
export interface Setback {
  trigger: 'error' | 'escalation';
  cause: string;
  step?: number;
  stepId?: string;
}

export interface SettledRun extends ListedRun {
  by?: string;
  project?: string;
  lastToken?: number;
  causes?: Setback[];
}

interface RunSurvey {
  lastToken: number;
  /** The runs in which something went wrong, newest first. */
  troubled: { id: string; workflow: string; causes: Setback[] }[];
}

export const runShelf: Shelf<SettledRun, RunSurvey> = {
  folder: RUNS_FOLDER,
  timeOf: ({ startedAt }) => startedAt,
  groupOf: ({ workflow }) => workflow,
  survey: (runs) => ({
    lastToken: runs.reduce((highest, { lastToken = 0 }) => Math.max(highest, lastToken), 0),
    troubled: runs.flatMap(({ id, workflow, causes }) => (causes ? { id, workflow, causes } : [])),
  }),
};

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

function settledOwn(brain: Brain, id: string): SettledRun | undefined {
  const settled = brain.settled(runShelf).get(id);
  return settled?.foreign ? undefined : settled;
}

/** A settled run is read from its log now, and depends on no other run. */
export function runById(brain: Brain, id: string): Run | undefined {
  if (settledOwn(brain, id)) return replayLog(id, brain.log(logPath(id)), brain.runDetails).run;
  return runsOf(brain).unsettled.get(id);
}

export function starterOf(brain: Brain, id: string): string | undefined {
  return (settledOwn(brain, id) ?? runsOf(brain).unsettled.get(id))?.by;
}

export const runsOf = derive((brain) => {
  const runs = new Map<string, Run>();
  const damaged = new Map<string, Diagnostic>();
  for (const { path } of filesIn(brain, RUNS_FOLDER, /\.jsonl$/)) {
    const id = stem(path);
    const { run, skipped } = replayLog(id, brain.log(path), brain.runDetails);
    if (run) runs.set(id, run);
    if (run && skipped === 0) continue;
    const message = run
      ? say('workflows.log-run-lines-make', { id })
      : say('workflows.log-run-cannot-read', { id });
    damaged.set(id, warning('damaged_run', message));
  }
  const recent = [...runs.values()].sort((a, b) => a.startedAt - b.startedAt);
  return {
    byId: {
      get: (id: string): Run | undefined => runById(brain, id),
      has: (id: string) => runs.has(id) || !!settledOwn(brain, id),
    },
    unsettled: runs,
    /** Those that are not settled, oldest first. The newest runs are always among them. */
    recent,
    unfinished: recent.filter((run) => !isFinished(run)),
    lastToken: recent.reduce(
      (highest, run) => Math.max(highest, run.lastToken),
      brain.settled(runShelf).survey?.lastToken ?? 0,
    ),
    /** What is wrong with the log of a run, by its id. */
    damaged,
    diagnostics: [...damaged.values()],
  };
});

export function payloadOf(brain: Brain, run: Run, event: RunEvent): unknown {
  if (event.payloadBytes === undefined) return event.payload;
  const { seq, at, withheld } = event;
  const json = withheld
    ? brain.runDetails.payloadOf({ run: run.id, seq, at })
    : brain.file(payloadPath(run.id, seq))?.text;
  try {
    return JSON.parse(json ?? '');
  } catch {
    // In English: it stands for a payload, which a worker may read.
    return { missing: 'The file that held this payload is gone or damaged.' };
  }
}

export function eventAt(run: Run, seq: number | undefined): RunEvent | undefined {
  return seq === undefined ? undefined : run.events.findLast((event) => event.seq === seq);
}

/** A task is a step of a run, whoever holds it. */
export function taskId(run: Run, index: number): string {
  return `${run.id}:t${index + 1}`;
}

/** The run that a task's or a question's id belongs to. */
export function runOwning(brain: Brain, id: string): Run | undefined {
  return runsOf(brain).byId.get(id.slice(0, id.lastIndexOf(':')));
}
