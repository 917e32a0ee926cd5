import type { Reader } from '@/lib/access/viewer';
import { groupBy, type LongList } from '@/lib/base/lists';
import type { Brain, SqlValue } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { ListedRun } from '@/lib/brain/plan';
import { JUDGED, listedRuns } from '@/lib/brain/runs/listed-runs';
import { IS_WORK } from '@/lib/brain/runs/questions';
import { runById } from '@/lib/brain/runs/runs';
import { AMONG } from '@/lib/brain/selected-list';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Bact } from '@/lib/contract/views/learning';
import type { Cycle } from './bact';
import { fallAfter, NEAREST_RUNS } from './fall-test';
import { runSightingsOf } from './sightings';

type Evidence = Bact['entries'][number]['evidence'];

/** The runs that a change applies to. With none of these, it applies to every job. */
export interface Reach {
  workflow?: string;
  project?: string;
  agent?: string;
}

/** A run's agents are only in its log, so no more logs than this are read on each side of a change. */
const MOST_LOGS = 100;

const passed = ({ outcome, partial }: ListedRun) => outcome !== 'failed' && !partial;

/** A change's runs, the nearest first on each side. Those that began while it was undone are on neither. */
function runsAround(brain: Brain, { approval, changedAt = 0 }: Cycle) {
  const turns = approval?.turns ?? [];
  const pauses = turns.flatMap(({ at, undone }, index) =>
    undone ? [[at, turns[index + 1]?.at ?? Number.MAX_SAFE_INTEGER]] : [],
  );
  const stood = pauses.map(() => ' AND startedAt NOT BETWEEN ? AND ?').join('');
  return (where: string, values: SqlValue[]) => ({
    before: listedRuns(brain, {
      where: `${where} AND startedAt <= ?`,
      values: [...values, changedAt],
    }),
    since: listedRuns(brain, {
      where: `${where} AND startedAt > ?${stood}`,
      values: [...values, changedAt, ...pauses.flat()],
      order: 'startedAt ASC, id ASC',
    }),
  });
}

/** The share of runs that pass, before and since, and when it was found to have clearly fallen. */
export function passesOf({ brain: seen }: Reader, cycle: Cycle, reach: Reach) {
  const brain = unfiltered(seen);
  const { workflow, project, agent } = reach;
  const [where, values] = workflow
    ? ['workflow = ? AND todo IS NULL', [workflow]]
    : project
      ? ['project = ?', [project]]
      : [agent ? 'true' : 'todo IS NOT NULL', []];
  const hasAgent = ({ id }: ListedRun) =>
    runById(brain, id)?.steps.some(({ step }) => step.agents.some((each) => each === agent));
  const nearest = (runs: LongList<ListedRun>) =>
    (agent ? runs.slice(0, MOST_LOGS).filter(hasAgent) : runs).slice(0, NEAREST_RUNS);
  const around = runsAround(brain, cycle);
  const before = nearest(around(`${where} AND ${JUDGED}`, values).before);
  // Failures end sooner than work that awaits a review, so the test takes an open run to pass.
  const begun = nearest(
    around(`${where} AND (${JUDGED} OR outcome IS NULL AND ${IS_WORK})`, values).since,
  );
  const since = begun.filter(({ outcome }) => outcome);
  const look = fallAfter(before.map(passed), begun.map(passed));
  const count = (runs: ListedRun[]) => ({ runs: runs.length, passed: runs.filter(passed).length });
  const ends = begun.slice(0, look).map(({ endedAt = 0 }) => endedAt);
  return {
    passes: since.length > 0 ? { before: count(before), since: count(since) } : null,
    fall: look && {
      at: Math.max(...ends),
      before: count(before),
      since: count(begun.slice(0, look).filter(({ outcome }) => outcome)),
    },
  };
}

/** Whether the error or escalation that the scribe saw came back. Its proposal has the sighting's id. */
export function recurrenceOf({ brain: seen }: Reader, cycle: Cycle): Evidence['recurrence'] {
  const brain = unfiltered(seen);
  const sightings = sightingsById(brain).get(cycle.entry.proposal ?? '') ?? [];
  const [first] = sightings;
  if (!first) return null;
  // The same error is one of one workflow, while an escalation may come from any.
  const [where, values] =
    first.trigger === 'error' ? ['workflow = ?', [first.workflow ?? '']] : ['true', []];
  const around = runsAround(brain, cycle);
  const all = around(`${where} AND outcome IS NOT NULL AND ${IS_WORK}`, values);
  const ids = JSON.stringify(sightings.map(({ evidence }) => evidence.run));
  const hit = around(`id ${AMONG} AND ${IS_WORK}`, [ids]);
  return {
    before: { times: hit.before.length, runs: all.before.length },
    since: { times: hit.since.length, runs: all.since.length },
  };
}

const sightingsById = derive((brain) => groupBy(runSightingsOf(brain), ({ id }) => id));
