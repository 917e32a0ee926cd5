import { rosterOf } from '@/lib/agents/roster';
import type { Brain } from '@/lib/brain/brain';
import { documentOf, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { limits } from '@/lib/contract/limits';
import type { Diagnostic } from '@/lib/contract/views/common';
import type { Gates, TierView } from '@/lib/contract/views/gates';
import { composeOf, type Grant } from '@/lib/gates/compose';
import {
  activeTierOf,
  grants,
  tierInCycle,
  tierNamed,
  tiersOf,
  type Tier,
  type Unlocked,
} from '@/lib/gates/tiers';
import { knowsAgent, visibleDiagnostics, withoutHidden } from '@/lib/policy/names';
import { mayEdit } from '@/lib/policy/policy';
import { sessionsOf } from '@/lib/sessions/manifests';
import type { ViewRequest } from './view';

export function gateDiagnostics(brain: Brain): Diagnostic[] {
  const { file, tiers, ignoredFromLine } = composeOf(brain);
  if (!file) return [];
  const diagnostics = syntaxDiagnostics(file, documentOf(file));
  const report = (code: string, message: string, line: number) =>
    diagnostics.push(warning(code, message, file.path, line));
  if (ignoredFromLine) {
    const message = `The tiers pass the limit of ${limits.tiers}, so the rest are ignored. Merge some.`;
    report('too_large', message, ignoredFromLine);
  }
  const cyclic = tierInCycle(tiers);
  if (cyclic)
    report('tier_cycle', `${cyclic.id} ends up extending itself. Break the cycle.`, cyclic.line);
  for (const tier of tiers) {
    for (const name of new Set([tier.extends, tier.sessions.extends, tier.agents.extends])) {
      if (name && !tierNamed(brain, name)) {
        report(
          'unknown_tier',
          `${tier.id} extends "${name}", which is not a tier. Correct the name.`,
          tier.line,
        );
      }
    }
    for (const { text, line } of tier.agents.names.filter(
      (name) => !rosterOf(brain).find(name.text),
    )) {
      report(
        'unknown_agent',
        `The ${tier.id} tier lists "${text}", which is not an agent. Correct the name or remove it.`,
        line,
      );
    }
  }
  return diagnostics;
}

function provenance(tier: Tier): Pick<TierView, 'own' | 'inherited'> {
  const own = ({ all, names }: Grant) => (all ? '*' : names.map(({ text }) => text));
  const inherited = ({ names }: Unlocked) =>
    Object.fromEntries([...names].filter(([, from]) => from !== tier.id));
  return {
    own: { agents: own(tier.declared.agents), sessions: own(tier.declared.sessions) },
    inherited: { agents: inherited(tier.agents), sessions: inherited(tier.sessions) },
  };
}

export function gatesView({ brain, viewer }: Pick<ViewRequest, 'brain' | 'viewer'>): Gates {
  const { file } = composeOf(brain);
  const isFork = viewer.role === 'fork';
  const tiers = tiersOf(brain).filter(({ id }) => !isFork || id === viewer.tier);
  const shown = (field: 'agents' | 'sessions', id: string) =>
    !isFork || tiers.every((tier) => grants(tier, field, id));
  const agents = [...rosterOf(brain).agents.values()]
    .filter((agent) => knowsAgent(brain, viewer, agent) && shown('agents', agent.id))
    .map(({ id, zone }) => ({ id, zone }));
  const manifests = sessionsOf(brain);
  const sessions = [
    ...new Set([...tiers.flatMap((tier) => [...tier.sessions.names.keys()]), ...manifests.keys()]),
  ]
    .filter((id) => shown('sessions', id))
    .map((id) => ({ id, exists: manifests.has(id) }));

  return {
    // A fork's would change with the hidden parts of the file, and it has no use for one.
    revision: isFork ? '' : (file?.revision ?? 'absent'),
    tier: viewer.tier ?? activeTierOf(brain) ?? null,
    editable: !!file && mayEdit(brain, viewer, file.path),
    tiers: tiers.map((tier) => ({
      id: tier.id,
      description: withoutHidden(brain, viewer, tier.declared.description),
      extends: tier.declared.extends ?? null,
      coachLevel: tier.coachLevel ?? null,
      distillation: tier.distillation,
      agents: agents.map(({ id }) => id).filter((id) => grants(tier, 'agents', id)),
      sessions: sessions.map(({ id }) => id).filter((id) => grants(tier, 'sessions', id)),
      ...(!isFork && provenance(tier)),
    })),
    agents,
    sessions,
    diagnostics: visibleDiagnostics(brain, viewer, gateDiagnostics(brain)),
  };
}
