import { MINUTE } from '@/lib/base/time';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { oneOf, say, type Text } from '@/lib/contract/message';
import { workerNamesOf } from '@/lib/contract/settings';
import type { RunStatus } from '@/lib/contract/views/workflows';
import type { Brain } from '../brain';
import { derive } from '../derive';
import { hasNoWorker } from '../host';
import { layer0Of } from '../public-facts';
import { builtInAmong, candidatesFor } from '../workflows/permits';
import { awaitsBudget } from './budget';
import { describeHold, heldRunsOf, ownRunsOf } from './hold';
import { awaitedPermission } from './permissions';
import { placeReason } from './place';
import { awaitsClearance, openInteractions, openSteps, type Run, type StepState } from './run';
import { workerOf } from './worker-choice';
import { describeWait, waitOf } from './worker-wait';

const stuckFor = (text: Text) => ({ text, stuck: true });

/** Why a step is not moving, or why it failed. `stuck` when no worker could take it as things are. */
export function reasonOf(
  brain: Brain,
  run: Run,
  state: StepState,
  unstaffed = state.status === 'ready' && lacksWorker(brain, run),
): { text?: Text; stuck: boolean; needsWorker?: boolean; switchedOff?: string; isHeld?: boolean } {
  const { index, status, step, note } = state;
  if (status === 'gated') return stuckFor(say('workflows.waits-authorisation'));
  if (status === 'escalated') return stuckFor(say('workflows.waits-answer'));
  if (status === 'checking') return { text: say('jobs.checking'), stuck: false };
  if (status === 'review') return stuckFor(say('workflows.waits-review'));
  if (status === 'running' && awaitedPermission(run, index))
    return stuckFor(say('workflows.waits-permission'));
  if (status !== 'ready')
    return { text: status === 'failed' || status === 'skipped' ? note : undefined, stuck: false };
  if (heldRunsOf(brain).has(run)) return stuckFor(say('workflows.run-held'));
  if (run.phase === 'paused') return stuckFor(say('workflows.run-paused'));

  if (awaitsBudget(run)) return stuckFor(say('workflows.budget-spent'));
  if (layer0Of(brain).halt) return stuckFor(say('workflows.halted'));
  const { agents, blocked } = candidatesFor(brain, run, step);
  if (blocked) return stuckFor(say('workflows.step-blocked', { blocked }));
  if (builtInAmong(brain, agents)) return { text: say('workflows.waits-built-in'), stuck: false };
  const off = agents.find(isBuiltIn);
  if (off)
    return {
      text: say('workflows.built-in-off', { off }),
      stuck: unstaffed,
      needsWorker: unstaffed,
      switchedOff: off,
    };
  const ofPlace = placeReason(brain, run);
  if (ofPlace) return ofPlace;
  if (awaitsClearance(run)) return stuckFor(say('workflows.waits-clearance'));
  const on = workerNamesOf(brain.host());
  const worker = workerOf(brain, run, state);
  if (worker !== null && brain.host().suggested && !on.includes(worker))
    return { text: say('workflows.waits-worker-off', { worker }), stuck: true, needsWorker: true };
  const wait = waitOf(brain, run, state);
  if (wait) return { text: describeWait(wait), stuck: true, isHeld: true };
  const waits =
    agents.length > 0
      ? say('workflows.waits-for', {
          agents: agents.reduce<Text>((first, last) => oneOf([first, last].filter(Boolean)), ''),
        })
      : say('workflows.waits-any-agent');
  return {
    text:
      on.length > 0
        ? say('workflows.waits-worker-busy', { waits })
        : say('workflows.waits-no-worker', { waits }),
    stuck: unstaffed,
    needsWorker: unstaffed,
  };
}

export function statusOf(
  brain: Brain,
  run: Run,
): { status: RunStatus; reason: Text | undefined; step?: number } {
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
      openSteps(run).some((state) => reasonOf(brain, run, state).needsWorker),
  ),
);

/** The built-in agents whose switch is all that a run's ready steps wait for. */
export function switchesAwaited(brain: Brain, run: Run): string[] {
  const waiting = openSteps(run)
    .map((state) => reasonOf(brain, run, state, true))
    .filter(({ needsWorker }) => needsWorker);
  const agents = waiting.flatMap(({ switchedOff }) => switchedOff ?? []);
  return agents.length === waiting.length ? [...new Set(agents)] : [];
}

/** A connected agent that has just ended one step is given this long to take the next. */
const AGENT_GRACE = MINUTE;

export function lastMoveOf({ events, startedAt }: Run): number {
  return events.findLast(({ to, phase }) => to ?? phase)?.at ?? startedAt;
}

const isAgent = (id: string) => id.startsWith('agent:');

/** The server has no worker, and nothing says that a connected agent is about to take a step. */
function lacksWorker(brain: Brain, run: Run): boolean {
  if (!hasNoWorker(brain.host())) return false;
  const hasAgent = isAgent(run.by) || run.steps.some(({ holders }) => holders.some(isAgent));
  return !hasAgent || brain.isPast(lastMoveOf(run) + AGENT_GRACE);
}
