import { MINUTE } from '@/lib/base/time';
import type { Brain } from '../brain';
import { hasNoWorker } from '../host';
import type { Run } from './run';

/** A connected agent that has just ended one step is given this long to take the next. */
const AGENT_GRACE = MINUTE;

export function lastMoveOf({ events, startedAt }: Run): number {
  return events.findLast(({ to, phase }) => to ?? phase)?.at ?? startedAt;
}

const isAgent = (id: string) => id.startsWith('agent:');

/** The server has no worker, and nothing says that a connected agent is about to take a step. */
export function lacksWorker(brain: Brain, run: Run): boolean {
  if (!hasNoWorker(brain.host())) return false;
  const hasAgent = isAgent(run.by) || run.steps.some(({ holders }) => holders.some(isAgent));
  return !hasAgent || brain.isPast(lastMoveOf(run) + AGENT_GRACE);
}
