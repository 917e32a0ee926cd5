import { isoOrNull } from '@/lib/base/time';
import { CORE } from '@/lib/brain/roster';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { openSteps, type Run } from '@/lib/brain/runs/run';
import { latestRuns, unfinishedRunsOf } from '@/lib/brain/runs/runs';
import { senderOf } from '@/lib/brain/workflows/permits';
import { say, type Translatable } from '@/lib/contract/message';
import type { Activity } from '@/lib/contract/views/graph';
import { nodeFor } from '../names';
import type { Reader } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { runName } from './run-name';

const RECENT_SIGNALS = 20;
const RECENT_RUNS = 10;
const FROM_WORKER = ['return', 'error', 'checkpoint', 'escalate', 'blocked_on', 'handoff'];

/** The graph node that works on a step. A hidden step shows on the core, or not at all. */
function nodeAt(reader: Reader, run: Run, index: number): string | undefined {
  const node = nodeFor(reader.brain, reader.viewer, run.steps[index]?.lease?.agent ?? '');
  return node === CORE || !isHiddenAt(reader, run, index) ? node : undefined;
}

export function agentsAtTasks(reader: Reader): Translatable<Activity['working']> {
  return ownRunsOf(wholeOf(reader.brain)).flatMap((run) =>
    openSteps(run).flatMap(({ index, status }) => {
      const agent = status === 'running' && nodeAt(reader, run, index);
      return agent
        ? [{ agent, reason: say('workflows.running-task', { id: runName(reader, run) }) }]
        : [];
    }),
  );
}

/** The latest packets of the latest runs, between nodes of the viewer's graph. */
export function runSignals(reader: Reader): Activity['signals'] {
  const brain = wholeOf(reader.brain);
  const nodeOf = (name: string) => nodeFor(brain, reader.viewer, name);
  const sender = nodeOf(senderOf(brain));
  return [...new Set([...unfinishedRunsOf(brain), ...latestRuns(brain, RECENT_RUNS)])].flatMap(
    (run) =>
      run.events.slice(-RECENT_SIGNALS).flatMap(({ seq, at, type, step, handedTo }) => {
        if (step === undefined || (type !== 'spawn' && !FROM_WORKER.includes(type))) return [];
        const worker = nodeAt(reader, run, step);
        const [from, to] =
          type === 'spawn' ? [sender, worker] : [worker, handedTo ? nodeOf(handedTo) : sender];
        return from && to && from !== to
          ? [{ id: `${run.id}:${seq}`, from, to, signal: type.toUpperCase(), at: isoOrNull(at) }]
          : [];
      }),
  );
}
