import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { layer0Of } from '@/lib/brain/layer0';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import type { RunStatus } from '@/lib/contract/views/workflows';
import { awaitsBudget } from './budget';
import { awaitsClearance, builtInAmong } from './claim-task';
import { describeHold, heldRunsOf, ownRunsOf } from './hold';
import { lacksWorker } from './no-worker';
import { awaitedPermission } from './permissions';
import { candidatesFor } from './permits';
import { placeReason } from './projects';
import { openInteractions, openSteps, type Run, type StepState } from './run';

/** Why a step is not moving, or why it failed. `stuck` when no worker could take it as things are. */
export function reasonOf(
  brain: Brain,
  run: Run,
  { index, status, step, note }: StepState,
  unstaffed = status === 'ready' && lacksWorker(brain, run),
): { text?: string; stuck: boolean; needsWorker?: boolean } {
  if (status === 'gated') return { text: 'Waits for a person to authorise it.', stuck: true };
  if (status === 'escalated') return { text: 'Waits for a person to answer.', stuck: true };
  if (status === 'review') return { text: 'Waits for a review.', stuck: true };
  if (status === 'running' && awaitedPermission(run, index))
    return { text: 'Waits for the owner to give a permission.', stuck: true };
  if (status !== 'ready')
    return { text: status === 'failed' || status === 'skipped' ? note : undefined, stuck: false };
  if (heldRunsOf(brain).has(run)) return { text: 'The run is held back.', stuck: true };
  if (run.phase === 'paused') return { text: 'The run is paused.', stuck: true };

  if (awaitsBudget(run)) return { text: "The run's budget is spent.", stuck: true };
  if (layer0Of(brain).halt) return { text: 'The brain is halted.', stuck: true };
  const { agents, blocked } = candidatesFor(brain, run, step);
  if (blocked) return { text: `Nobody can take it, because ${blocked}.`, stuck: true };
  if (builtInAmong(brain, agents))
    return { text: 'Waits for the built-in agent, which "cosmos serve" runs.', stuck: false };
  const off = agents.find(isBuiltIn);
  if (off)
    return {
      text: `The built-in ${off} is switched off. Turn it on, or connect an agent.`,
      stuck: unstaffed,
      needsWorker: unstaffed,
    };
  const ofPlace = placeReason(brain, run);
  if (ofPlace) return ofPlace;
  if (awaitsClearance(run))
    return {
      text: "The executor needs the owner's word. A connected agent can take it.",
      stuck: true,
    };
  const waits = `Waits for ${agents.join(' or ') || 'any agent'}`;
  const hasWorker = brain.host().settings.worker !== null;
  return {
    text: hasWorker
      ? `${waits}: the worker takes it as soon as it is free.`
      : `${waits}: choose a worker in Settings, or connect one over MCP.`,
    stuck: unstaffed,
    needsWorker: unstaffed,
  };
}

export function statusOf(
  brain: Brain,
  run: Run,
): { status: RunStatus; reason: string | undefined; step?: number } {
  const hold = heldRunsOf(brain).get(run);
  if (hold) return { status: 'waiting', reason: describeHold(hold, run.id) };
  if (run.phase !== 'active') return { status: run.phase, reason: run.note };
  if (run.counts.running > 0 && openInteractions(run).length === 0)
    return { status: 'running', reason: undefined };
  const unstaffed = lacksWorker(brain, run);
  const reasons = openSteps(run).map((state) => ({
    ...reasonOf(brain, run, state, unstaffed),
    step: state.index,
  }));
  const first = reasons.find(({ stuck }) => stuck) ?? reasons[0];
  return {
    status: reasons.every(({ stuck }) => stuck) ? 'waiting' : 'running',
    reason: first?.text,
    step: first?.step,
  };
}

/** The runs that have a step ready and nobody at work, for want of a worker. Oldest first. */
export const runsWithoutWorkerOf = derive((brain) =>
  ownRunsOf(brain).filter(
    (run) =>
      run.counts.running === 0 &&
      lacksWorker(brain, run) &&
      openSteps(run).some((state) => reasonOf(brain, run, state, true).needsWorker),
  ),
);
