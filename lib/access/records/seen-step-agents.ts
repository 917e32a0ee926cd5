import { rosterOf } from '@/lib/brain/roster';
import { packetRefusal, senderOf } from '@/lib/brain/workflows/permits';
import { builtInAgents, isBuiltIn } from '@/lib/contract/built-in-agents';
import type { StepAgent } from '@/lib/contract/views/workflows';
import type { Reader } from '../viewer';
import { wholeOf } from '../whole';

export function stepAgentsView({ brain, viewer }: Reader): { agents: StepAgent[] } {
  // The names are those that the viewer may see. The rules that bar one may be hidden.
  const whole = wholeOf(brain);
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
