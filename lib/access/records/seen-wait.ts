import { iso } from '@/lib/base/time';
import { openSteps, type Run } from '@/lib/brain/runs/run';
import { reasonOf } from '@/lib/brain/runs/status';
import { carriersOf, waitOf } from '@/lib/brain/runs/worker-wait';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { maySteer } from './run-rights';

type SeenWait = Pick<RunSummary, 'waitsUntil' | 'waitCause' | 'tryNowStep' | 'carry'>;

export const NO_WAIT: SeenWait = {
  waitsUntil: null,
  waitCause: null,
  tryNowStep: null,
  carry: null,
};

/** The first step that nothing but its worker's wait holds up. */
export function heldStep(reader: Reader, run: Run) {
  const brain = wholeOf(reader.brain);
  for (const state of run.phase === 'active' ? openSteps(run) : []) {
    const wait = state.status === 'ready' && waitOf(brain, run, state);
    if (wait && reasonOf(brain, run, state).isHeld && !isHiddenAt(reader, run, state.index))
      return { index: state.index, wait };
  }
  return undefined;
}

export function seenWait(reader: Reader, run: Run): SeenWait {
  const held = heldStep(reader, run);
  if (!held) return NO_WAIT;
  const { until, cause, worker: from } = held.wait;
  const mayLift = seesSessions(reader.viewer) && maySteer(reader.viewer, run);
  const to = mayLift ? carriersOf(wholeOf(reader.brain), run) : [];
  return {
    waitsUntil: iso(until),
    waitCause: cause,
    tryNowStep: mayLift ? held.index : null,
    carry:
      from && to.length > 0 ? { from, to: to.map(({ name, label }) => ({ name, label })) } : null,
  };
}
