import { knownAgents } from '@/lib/access/names';
import { mayEdit } from '@/lib/access/policy';
import { withoutHidden } from '@/lib/access/redaction';
import { seenTiers } from '@/lib/access/seen-tiers';
import type { Reader } from '@/lib/access/viewer';
import { composeOf, type Grant } from '@/lib/brain/compose';
import { meetsTier, sessionsOf } from '@/lib/brain/manifests';
import { activeTierOf, posturesOf } from '@/lib/brain/public-facts';
import { grants, type GrantField, type Tier } from '@/lib/brain/tiers';
import type { Translatable } from '@/lib/contract/message';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import { gateDiagnostics } from './diagnostics';

function provenance(
  tier: Tier,
  every: Record<GrantField, { id: string }[]>,
): Pick<TierView, 'own' | 'inherited'> {
  const own = ({ all, names }: Grant) => (all ? '*' : names.map(({ text }) => text));
  function inherited(field: GrantField) {
    const { names, allFrom } = tier[field];
    return Object.fromEntries([
      ...(allFrom ? every[field].map(({ id }) => [id, allFrom] as const) : []),
      ...[...names].filter(([, from]) => from !== tier.id),
    ]);
  }
  return {
    own: { agents: own(tier.written.agents), sessions: own(tier.written.sessions) },
    inherited: { agents: inherited('agents'), sessions: inherited('sessions') },
  };
}

export function gatesView(reader: Reader): Translatable<Gates> {
  const { brain, viewer } = reader;
  const { file } = composeOf(brain);
  const isFork = viewer.role === 'fork';
  const tiers = seenTiers(reader);
  const shown = (field: 'agents' | 'sessions', id: string) =>
    !isFork || tiers.every((tier) => grants(tier, field, id));
  const agents = knownAgents(reader)
    .filter(({ id }) => shown('agents', id))
    .map(({ id, zone }) => ({ id, zone }));
  const manifests = sessionsOf(brain);
  const canGet = (id: string) => {
    const manifest = manifests.get(id);
    return !!manifest && meetsTier(brain, viewer.tier, manifest);
  };
  const sessions = [
    ...new Set([...tiers.flatMap((tier) => [...tier.sessions.names.keys()]), ...manifests.keys()]),
  ]
    .filter((id) => shown('sessions', id) && (!isFork || canGet(id)))
    .map((id) => ({ id, exists: manifests.has(id) }));

  return {
    // A fork's would change with the hidden parts of the file, and it has no use for one.
    revision: isFork ? '' : (file?.revision ?? 'absent'),
    tier: viewer.tier ?? activeTierOf(brain) ?? null,
    editable: !!file && mayEdit(brain, viewer, file.path),
    tiers: tiers.map((tier) => ({
      id: tier.id,
      description: withoutHidden(brain, viewer, tier.written.description),
      extends: tier.written.extends ?? null,
      coachLevel: tier.coachLevel ?? null,
      distillation: tier.distillation,
      agents: agents.map(({ id }) => id).filter((id) => grants(tier, 'agents', id)),
      sessions: sessions.map(({ id }) => id).filter((id) => grants(tier, 'sessions', id)),
      ...(!isFork && provenance(tier, { agents, sessions })),
    })),
    postures: posturesOf(brain).filter(({ active }) => active || !isFork),
    agents,
    sessions,
    diagnostics: gateDiagnostics(brain),
  };
}
