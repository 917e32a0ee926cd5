import { iso } from '@/lib/base/time';
import { openSteps, type Run } from '@/lib/brain/runs/run';
import { reasonOf } from '@/lib/brain/runs/status';
import { waitOf, type Wait } from '@/lib/brain/runs/worker-wait';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { seesSessions } from '../seen-sessions';
import type { Reader } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { maySteer } from './run-rights';

type SeenWait = Pick<RunSummary, 'waitsUntil' | 'waitCause' | 'tryNowStep'>;

export const NO_WAIT: SeenWait = { waitsUntil: null, waitCause: null, tryNowStep: null };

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

/** For the person who serves the brain, whose worker it is. */
export function seenWorkerWait({ brain, viewer }: Reader): Wait | undefined {
  return seesSessions(viewer) ? waitOf(wholeOf(brain)) : undefined;
}
