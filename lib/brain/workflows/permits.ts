import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { say, type Text } from '@/lib/contract/message';
import type { SignalName } from '@/lib/contract/packet';
import type { Brain } from '../brain';
import { brokenRule, maySignal, routeKey } from '../matrix';
import { isSwitchedOn, unlocks } from '../public-facts';
import { HUMAN, rosterOf } from '../roster';
import { routingOf } from '../routing';
import type { Step } from './definition';

const ORCHESTRATOR = 'orchestrator';

/** A run, or a viewer who would start one. */
interface Tiered {
  tier: string | undefined;
}

export function senderOf(brain: Brain): string {
  return rosterOf(brain).agents.has(ORCHESTRATOR) ? ORCHESTRATOR : HUMAN;
}

export function agentId(brain: Brain, name: string): string {
  return rosterOf(brain).find(name)?.id ?? name;
}

/** Why `from` may not start this signal to `to`, if it may not. A reply to a task needs no permit. */
export function packetRefusal(
  brain: Brain,
  run: Tiered,
  from: string,
  to: string,
  signal: SignalName,
): Text | undefined {
  const { agents } = rosterOf(brain);
  if (to !== HUMAN && !agents.has(to) && !isBuiltIn(to))
    return say('workflows.reason-unknown-agent', { to });
  if (agents.has(to) && to !== senderOf(brain) && !unlocks(brain, run.tier, 'agents', to)) {
    return say('workflows.reason-tier', { tier: run.tier, to });
  }
  if (!maySignal(brain, from, signal))
    return say('workflows.reason-signal-not-listed', { from, signal });
  if (from === to) return undefined;

  const rule = brokenRule(brain, from, to);
  if (rule) return say('workflows.reason-matrix', { rule });
  const setting = routingOf(brain).settings.get(routeKey(from, to));
  if (setting?.enabled === false) return say('workflows.reason-route-off', { from, to });
  if (setting?.signals?.includes(signal) === false)
    return say('workflows.reason-signal-not-carried', { from, to, signal });
  return undefined;
}

/** Those of the step's agents that can be given it now, and why the first of the others cannot. */
export function candidatesFor(brain: Brain, run: Tiered, step: Step) {
  const verdicts = step.agents
    .map((name) => agentId(brain, name))
    .map((agent) => ({
      agent,
      refusal: packetRefusal(brain, run, senderOf(brain), agent, 'SPAWN'),
    }));
  const agents = verdicts.filter(({ refusal }) => !refusal).map(({ agent }) => agent);
  return { agents, blocked: agents.length === 0 ? verdicts[0]?.refusal : undefined };
}

export function builtInAmong(brain: Brain, agents: string[]): string | undefined {
  return agents.find((agent) => isBuiltIn(agent) && isSwitchedOn(brain, 'agent', agent));
}
