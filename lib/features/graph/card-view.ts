import { knownAgents, nodeFor } from '@/lib/access/names';
import { requireAgent, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { countLines } from '@/lib/base/text/lines';
import type { ListedText } from '@/lib/base/yaml/tree';
import type { Agent } from '@/lib/brain/agent';
import { sourcesOf, withoutComplement } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { sessionsOf } from '@/lib/brain/manifests';
import { folderOf } from '@/lib/brain/paths';
import { describeAgent, tierOfAgent, unlocks } from '@/lib/brain/public-facts';
import { CORE, HUMAN, rosterOf } from '@/lib/brain/roster';
import { soulPaths } from '@/lib/brain/soul-paths';
import { unfiltered } from '@/lib/brain/unfiltered';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { AgentCard, Zone } from '@/lib/contract/views/graph';
import { soulView } from '@/lib/features/learning/souls';
import { agentDiagnostics, CORE_DESCRIPTION, HUMAN_DESCRIPTION } from './graph-view';

function bareCard(id: string, zone: Zone, description: Text): Translatable<AgentCard> {
  return {
    id,
    zone,
    description,
    path: null,
    protocol: '',
    context: { manifests: [], triggers: [], domain: [], contextTier: null, size: null },
    gate: { tier: null, locked: false, status: null, ipc: null },
    diagnostics: [],
  };
}

function coreCard(reader: Reader): Translatable<AgentCard> {
  const invocable = knownAgents(reader).flatMap(({ id, zone, description }) =>
    zone === 'kernel' ? [{ id, description }] : [],
  );
  return { ...bareCard(CORE, CORE, CORE_DESCRIPTION), invocable };
}

/** An agent that only `_byan/` knows: its soul, and its own file if that lies beside the soul. */
function byanCard(reader: Reader, name: string): Translatable<AgentCard> | undefined {
  const { brain } = reader;
  const paths = rosterOf(brain).find(name) ? undefined : soulPaths(brain, name);
  const soul = paths && soulView(reader, name);
  if (!soul) return undefined;
  const file = brain.file(`${folderOf(paths.soul)}/${paths.agent}.md`);
  return {
    ...bareCard(paths.agent, 'personal', say('graph.agent-byan-soul-here')),
    path: file?.path ?? null,
    protocol: file?.text ?? '',
    soul,
  };
}

function manifestsLoading(brain: Brain, agent: Agent) {
  return [...sessionsOf(brain).values()].flatMap(({ id, entries }) =>
    entries
      .filter(({ file }) => file === agent.file.path || file === agent.file.realPath)
      .map(({ layer, text }) => ({ session: id, layer, entry: text })),
  );
}

function protocolOf(
  brain: Brain,
  file: BrainFile,
): Pick<Translatable<AgentCard>, 'protocol' | 'origin' | 'complement'> {
  const { shipped, own } = sourcesOf(unfiltered(brain), file.path);
  const { complement } = sourcesOf(brain, file.path);
  const origin = own ? (shipped ? 'replaced' : 'own') : shipped && 'shipped';
  return {
    protocol: complement ? withoutComplement(brain, file) : file.text,
    origin,
    complement: complement && { path: complement.path, text: complement.text },
  };
}

function cardOf(reader: Reader, agent: Agent): Translatable<AgentCard> {
  const { brain, viewer } = reader;
  const { file } = agent;
  // A fork's copy of the file lacks the kernel agents that its tier cannot invoke. They show as the core.
  const ipc = rosterOf(unfiltered(brain)).agents.get(agent.id)?.ipc;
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
    ...protocolOf(brain, file),
    context: {
      manifests: manifestsLoading(brain, agent),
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
    soul: soulView(reader, agent.id),
    diagnostics: agentDiagnostics(brain, viewer, agent),
  };
}

export function agentCardView(request: ViewRequest): Translatable<AgentCard> {
  const { viewer, id } = request;
  if (id === HUMAN) return bareCard(HUMAN, HUMAN, HUMAN_DESCRIPTION);
  if (id === CORE && viewer.role === 'fork') return coreCard(request);
  return byanCard(request, id) ?? cardOf(request, requireAgent(request, id));
}
