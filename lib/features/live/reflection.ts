import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { agentAt } from '@/lib/brain/roster';
import { hasSoul } from '@/lib/brain/soul-paths';
import { soulKinds } from '@/lib/contract/actions/learning';

/** It names no agent: whoever sends a hook holds an agent key, and may not learn what a session read. */
// In English: a prompt.
export const REFLECTION_REMINDER = `An agent that you loaded in this session has a soul, so reflect before you leave. Did the work bear out one of its values, strain one, change its mind, or make it hold a limit? If nothing stands out, which is usual, propose nothing and stop. Otherwise call brain_write with the action soul.propose, giving agent, session, kind (${soulKinds.join(', ')}), context, description and impact. Never write to the journal yourself. You are reminded only once.`;

/** `reported` is what hooks said that the session read. Its transcript may lag, or not be followed. */
export function shouldReflect(brain: Brain, id: string, reported: Iterable<string>): boolean {
  const digests = brain.live().digests(id);
  // A turn ends after the boot too, when there is nothing yet to reflect on.
  if (digests[0]?.type && !digests[0].topic) return false;
  return [...reported, ...digests.flatMap(({ reads }) => Object.keys(reads))].some((path) => {
    const agent = agentAt(brain, viewPathOf(path) ?? path);
    return agent !== undefined && hasSoul(brain, agent.id);
  });
}
