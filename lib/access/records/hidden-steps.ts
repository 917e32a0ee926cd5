import type { Run, StepState } from '@/lib/brain/runs/run';
import { speaksOfProject } from '@/lib/brain/runs/withholding';
import { isHostsOwn } from '@/lib/brain/runs/worker-choice';
import type { Step } from '@/lib/brain/workflows/definition';
import { hidesRecord } from '../hidden-records';
import { isGuest, seesSessions, type Viewer, type Viewpoint } from '../viewer';

/** `workers` are the agents that have held the step: what one of them said stays in its memory. */
export function isHiddenStep(
  viewpoint: Viewpoint,
  step: Step,
  workers: readonly string[] = [],
): boolean {
  const { id, agents, scope, zone, details } = step;
  return hidesRecord(viewpoint, 'step', [
    { step: id, agents, scope, zone },
    { agents: workers },
    details,
  ]);
}

export function isForHostAlone(viewer: Viewer, run: Run, state: StepState | undefined): boolean {
  if (isHostsOwn(run)) return !seesSessions(viewer) && viewer.principal.kind !== 'runner';
  return isGuest(viewer) && speaksOfProject(run, state);
}

export function isHiddenAt(viewpoint: Viewpoint, run: Run, index: number | undefined): boolean {
  // In a job of the host's own, what belongs to no step is as hidden as its one step.
  const state = run.steps[index ?? (isHostsOwn(run) ? 0 : -1)];
  if (!state) return false;
  return (
    isForHostAlone(viewpoint.viewer, run, state) ||
    isHiddenStep(viewpoint, state.step, state.workers)
  );
}

/**
 * Agents are isolated from each other. One may read a step's memory if it has held that step, or if
 * a HANDOFF gave the step's memory to an agent that it has worked as in this run.
 */
export function seesStepMemory({ viewer }: Viewpoint, run: Run): (state: StepState) => boolean {
  if (viewer.human) return () => true;
  const workedAs = new Set(
    run.steps.flatMap(({ lease }) => (lease?.holder === viewer.id ? [lease.agent] : [])),
  );
  workedAs.add(viewer.principal.name ?? '');
  return ({ holders, handedTo }) =>
    holders.includes(viewer.id) || handedTo.some((agent) => workedAs.has(agent));
}
