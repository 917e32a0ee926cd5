import { z } from 'zod';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { ledger } from '@/lib/brain/ledger';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { forbidden } from '@/lib/contract/refusals';
import type { Planner } from './feature';
import { shownId } from './redaction';
import type { Reader, Viewer, WriteContext } from './viewer';
import { wholeOf } from './whole';

const log = ledger(
  'suspensions',
  z.object({ agent: z.string(), suspended: z.boolean(), at: z.string() }),
);

/** When each suspended agent principal was suspended. */
export const suspensionsOf = derive((brain) => {
  const suspensions = new Map<string, string>();
  for (const { agent, suspended, at } of log.linesOf(brain)) {
    if (suspended) suspensions.set(agent, at);
    else suspensions.delete(agent);
  }
  return suspensions;
});

function note(brain: Brain, agent: string, suspended: boolean): Plan['appends'] {
  return log.append(brain, { agent, suspended, at: iso(brain.now()) });
}

export function checkNotSuspended(brain: Brain, viewer: Viewer): void {
  if (viewer.principal.kind !== 'agent' || !suspensionsOf(wholeOf(brain)).has(viewer.id)) return;
  throw forbidden('access.agent-suspended', { id: viewer.id });
}

/** Keeps who and when, and nothing of what it tried to write. */
export function planSuspension({ brain, viewer }: WriteContext, cause: Refusal): Plan {
  const refusal = new Refusal(
    cause.code,
    say('access.suspended-until-cleared', { text: cause.text, id: viewer.id }),
  );
  return {
    summary: say('access.suspended', { id: viewer.id }),
    appends: note(brain, viewer.id, true),
    refusal,
  };
}

export function mayClear({ principal }: Viewer): boolean {
  return principal.kind === 'owner' && !principal.readOnly;
}

export const planClear: Planner<'agent.clear'> = ({ brain, viewer }, { agent }) => {
  if (!mayClear(viewer)) throw forbidden('access.clear-owner-only');
  const id = agent.startsWith('agent:') ? agent : `agent:${agent}`;
  if (!suspensionsOf(brain).has(id))
    throw new Refusal('not_found', say('access.clear-refused-not-suspended'));
  return { summary: say('access.cleared', { id }), appends: note(brain, id, false) };
};

/** The suspended agents that the viewer may know of. */
export function seenSuspensions(reader: Reader): { agent: string; at: string }[] {
  return [...suspensionsOf(wholeOf(reader.brain))]
    .filter(([agent]) => shownId(reader, agent) === agent)
    .map(([agent, at]) => ({ agent, at }));
}
