import { hidesRecord } from '@/lib/access/hidden-records';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Viewer, Viewpoint } from '@/lib/access/viewer';
import type { Step } from './definition';
import type { RunEvent } from './events';
import { workedInRepository } from './projects';
import type { Run, StepState } from './run';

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

/** A fork link, as opposed to the person who serves a brain of their own. */
export function isGuest(viewer: Viewer): boolean {
  return viewer.role === 'fork' && !seesSessions(viewer);
}

/** Its results, errors, questions and reviews quote the host's repository, or a command denied there. */
function speaksOfProject(run: Run, state: StepState | undefined): boolean {
  return !!state && (state.wasDenied || workedInRepository(run, state));
}

export function isForHostAlone(viewer: Viewer, run: Run, state: StepState | undefined): boolean {
  return isGuest(viewer) && speaksOfProject(run, state);
}

const WORKERS_WORDS = ['return', 'error', 'checkpoint', 'handoff', 'escalate', 'blocked_on'];

/** Whether an event that is about to be added must stay out of the brain, which is pushed and shared. */
export function quotesProject(run: Run, event: RunEvent): boolean {
  const { type, step, to, phase, ask, denied, summary } = event;
  if (ask?.permission || denied) return true;
  if (summary) return run.steps.some((state) => speaksOfProject(run, state));
  if (phase === 'failed') return speaksOfProject(run, run.steps[quotedStep(run, event) ?? -1]);
  const repeatsCause = to === 'failed' || ask?.about === 'item';
  return (
    (repeatsCause || WORKERS_WORDS.includes(type)) && speaksOfProject(run, run.steps[step ?? -1])
  );
}

export function isHiddenAt(viewpoint: Viewpoint, run: Run, index: number | undefined): boolean {
  const state = index === undefined ? undefined : run.steps[index];
  if (!state) return false;
  return (
    isForHostAlone(viewpoint.viewer, run, state) ||
    isHiddenStep(viewpoint, state.step, state.workers)
  );
}

/**
 * The step whose words an event may repeat, other than its own. The event that fails a run quotes
 * the step that failed, and one that skips or reopens a step quotes the verdict that caused it.
 */
export function quotedStep(run: Run, { seq, phase, to, by }: RunEvent): number | undefined {
  if (phase !== 'failed' && !((to === 'skipped' || to === 'pending') && !by)) return undefined;
  return run.events.findLast(
    (each) => each.seq < seq && (each.to === 'failed' || each.to === 'succeeded'),
  )?.step;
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
