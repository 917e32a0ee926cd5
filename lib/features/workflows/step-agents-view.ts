import type { Reader } from '@/lib/access/viewer';
import { rosterOf } from '@/lib/brain/roster';
import { unfiltered } from '@/lib/brain/unfiltered';
import { builtInAgents, isBuiltIn } from '@/lib/contract/built-in-agents';
import type { StepAgent } from '@/lib/contract/views/workflows';
import { packetRefusal, senderOf } from './permits';

export function stepAgentsView({ brain, viewer }: Reader): { agents: StepAgent[] } {
  // The names are those that the viewer may see. The rules that bar one may be hidden.
  const whole = unfiltered(brain);
  const { agents } = rosterOf(brain);
  return {
    agents: [...new Set([...agents.keys(), ...Object.keys(builtInAgents)])]
      .filter((id) => !packetRefusal(whole, { tier: viewer.tier }, senderOf(whole), id, 'SPAWN'))
      .map((id) => {
        const status = agents.get(id)?.status ?? '';
        return {
          id,
          builtIn: isBuiltIn(id),
          status: /^(|active?|actif|stable)$/i.test(status) ? null : status,
        };
      }),
  };
}
