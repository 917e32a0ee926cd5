import { CORE_LABEL, isHiddenName } from '@/lib/access/names';
import type { Reader } from '@/lib/access/viewer';
import type { Step } from './definition';
import type { Run, StepState } from './run';

export const LOCKED_TEXT = `Inside the ${CORE_LABEL}.`;

export function isLockedStep({ brain, viewer }: Reader, step: Step, worker?: string): boolean {
  if (viewer.role !== 'fork') return false;
  const names = [step.id, ...step.agents, ...step.scope, ...(worker ? [worker] : [])];
  return (
    step.zone === 'kernel' ||
    step.zone === 'personal' ||
    names.some((name) => isHiddenName(brain, viewer, name))
  );
}

export function isLockedAt(reader: Reader, run: Run, index: number | undefined): boolean {
  const state = index === undefined ? undefined : run.steps[index];
  return !!state && isLockedStep(reader, state.step, state.lease?.agent);
}

/** An agent has the memory of the tasks that it has held, and of those handed to an agent that it was. */
export function seesStepMemory({ viewer }: Reader, run: Run): (state: StepState) => boolean {
  if (viewer.human) return () => true;
  const workedAs = new Set(
    run.steps.flatMap(({ lease }) => (lease?.holder === viewer.id ? [lease.agent] : [])),
  );
  workedAs.add(viewer.principal.name ?? '');
  return ({ holders, handedTo }) =>
    holders.includes(viewer.id) || handedTo.some((agent) => workedAs.has(agent));
}
