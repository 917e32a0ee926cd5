import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { openSteps, type Run } from '@/lib/brain/runs/run';
import { runsOf } from '@/lib/brain/runs/runs';
import { reasonOf } from '@/lib/brain/runs/status';
import { waitOf } from '@/lib/brain/runs/worker-wait';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { seesSessions } from '../seen-sessions';
import type { Reader } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { maySteer } from './run-rights';

type SeenWait = Pick<RunSummary, 'waitsUntil' | 'waitCause' | 'tryNowStep'>;

export const NO_WAIT: SeenWait = { waitsUntil: null, waitCause: null, tryNowStep: null };

/** When a worker last met a limit or an overload. */
export function lastWaitOf(brain: Brain): number | undefined {
  const times = runsOf(brain).recent.flatMap(
    ({ events }) => events.findLast(({ wait }) => wait)?.at ?? [],
  );
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** Only for a run with a step that nothing but the worker's wait holds up. */
export function seenWait(reader: Reader, run: Run): SeenWait {
  const brain = wholeOf(reader.brain);
  const wait = run.phase === 'active' ? waitOf(brain) : undefined;
  if (!wait) return NO_WAIT;
  const held = openSteps(run).find(
    (state) => reasonOf(brain, run, state).isHeld && !isHiddenAt(reader, run, state.index),
  );
  if (!held) return NO_WAIT;
  const mayLift = seesSessions(reader.viewer) && maySteer(reader.viewer, run);
  return {
    waitsUntil: iso(wait.until),
    waitCause: wait.cause,
    tryNowStep: mayLift ? held.index : null,
  };
}
