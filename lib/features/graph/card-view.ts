import { isHiddenEntry, textFor } from '@/lib/access/folding';
import { knowsAgent, nodeFor, visibleAgent } from '@/lib/access/names';
import type { ViewRequest } from '@/lib/access/view';
import type { Viewer } from '@/lib/access/viewer';
import { countLines } from '@/lib/base/text/lines';
import type { ListedText } from '@/lib/base/yaml/tree';
import type { Agent } from '@/lib/brain/agent';
import type { Brain } from '@/lib/brain/brain';
import { sessionsOf } from '@/lib/brain/manifests';
import { CORE, describeAgent, HUMAN, rosterOf, statedDescription } from '@/lib/brain/roster';
import { tierOfAgent, unlocks } from '@/lib/brain/tiers';
import type { AgentCard } from '@/lib/contract/views/graph';
import { soulView } from '@/lib/features/learning/souls';
import { agentDiagnostics, CORE_DESCRIPTION, HUMAN_DESCRIPTION } from './graph-view';

function bareCard(id: typeof HUMAN | typeof CORE, description: string): AgentCard {
  return {
    id,
    zone: id,
    description,
    path: null,
    protocol: '',
    context: { manifests: [], triggers: [], domain: [], contextTier: null, size: null },
    gate: { tier: null, locked: false, status: null, ipc: null },
    diagnostics: [],
  };
}

function coreCard(brain: Brain, viewer: Viewer): AgentCard {
  const invocable = [...rosterOf(brain).agents.values()]
    .filter((agent) => agent.zone === 'kernel' && knowsAgent(brain, viewer, agent))
    .map((agent) => ({ id: agent.id, description: statedDescription(brain, agent) }));
  return { ...bareCard(CORE, CORE_DESCRIPTION), invocable };
}

function manifestsLoading(brain: Brain, viewer: Viewer, agent: Agent) {
  return [...sessionsOf(brain).values()].flatMap(({ id, entries }) =>
    entries
      .filter(
        ({ file, layer }) => file === agent.file.path && !isHiddenEntry(brain, viewer, layer, file),
      )
      .map(({ layer, text }) => ({ session: id, layer, entry: text })),
  );
}

function cardOf(brain: Brain, viewer: Viewer, agent: Agent): AgentCard {
  const { file, ipc } = agent;
  function peers(listed: ListedText[]): string[] {
    const names = listed.map(({ text }) =>
      text === '*' || viewer.role !== 'fork' ? text : nodeFor(brain, viewer, text),
    );
    return [...new Set(names.filter((name) => name !== undefined))];
  }
  return {
    id: agent.id,
    zone: agent.zone,
    description: describeAgent(brain, agent),
    path: file.path,
    protocol: textFor(brain, viewer, file),
    context: {
      manifests: manifestsLoading(brain, viewer, agent),
      triggers: agent.triggers,
      domain: agent.domain,
      contextTier: agent.contextTier ?? null,
      size: {
        bytes: file.bytes,
        lines: countLines(file.text),
        tokens: brain.countTokens(file.text),
      },
    },
    gate: {
      tier: tierOfAgent(brain, agent.id) ?? null,
      locked: !unlocks(brain, viewer.tier, 'agents', agent.id),
      status: agent.status ?? null,
      ipc: ipc
        ? { ...ipc, receivesFrom: peers(ipc.receivesFrom), sendsTo: peers(ipc.sendsTo) }
        : null,
    },
    soul: soulView(brain, viewer, agent.id),
    diagnostics: agentDiagnostics(brain, viewer, agent),
  };
}

export function agentCardView({ brain, viewer, id }: ViewRequest): AgentCard {
  if (id === HUMAN) return bareCard(HUMAN, HUMAN_DESCRIPTION);
  if (id === CORE && viewer.role === 'fork') return coreCard(brain, viewer);
  return cardOf(brain, viewer, visibleAgent(brain, viewer, id));
}
