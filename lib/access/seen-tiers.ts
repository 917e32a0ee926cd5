import { tiersOf, type Tier } from '@/lib/brain/tiers';
import { knownAgents } from './names';
import { withoutHidden } from './redaction';
import type { Reader } from './viewer';
import { wholeOf } from './whole';

/** A fork cannot read the tier file. It is told what its own tier unlocks, among the agents that it knows of. */
export function seenTiers(reader: Reader): readonly Tier[] {
  const { brain, viewer } = reader;
  if (viewer.role !== 'fork') return tiersOf(brain);
  const known = new Set(knownAgents(reader).map(({ id }) => id));
  return tiersOf(wholeOf(brain))
    .filter(({ id }) => id === viewer.tier)
    .map(({ agents, written, ...tier }) => ({
      ...tier,
      agents: { ...agents, names: new Map([...agents.names].filter(([id]) => known.has(id))) },
      written: {
        ...written,
        description: withoutHidden(brain, viewer, written.description),
        agents: { ...written.agents, names: [] },
      },
    }));
}
