import type { View } from '@/lib/access/feature';
import { knownAgents } from '@/lib/access/names';
import { mayEdit } from '@/lib/access/policy';
import { requireAgent } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { countLines } from '@/lib/base/text/lines';
import type { Agent } from '@/lib/brain/agent';
import { complementPathOf, sourcesOf, withoutComplement } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { sessionsOf } from '@/lib/brain/manifests';
import { folderOf } from '@/lib/brain/paths';
import { describeAgent, tierOfAgent, unlocks } from '@/lib/brain/public-facts';
import { CORE, HUMAN, rosterOf } from '@/lib/brain/roster';
import { soulPaths } from '@/lib/brain/soul-paths';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { AgentCard, Zone } from '@/lib/contract/views/graph';
import { soulView } from '@/lib/features/learning/souls';
import { CORE_DESCRIPTION, HUMAN_DESCRIPTION } from './graph-view';
import { agentDiagnostics, originOf, seenIpc } from './seen-routes';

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
    ...bareCard(paths.agent, 'personal', say('graph.byan-description')),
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

export function protocolOf(
  brain: Brain,
  file: BrainFile,
): Pick<Translatable<AgentCard>, 'protocol' | 'origin' | 'complement'> {
  const { complement } = sourcesOf(brain, file.path);
  return {
    protocol: complement ? withoutComplement(brain, file) : file.text,
    origin: originOf(brain, file),
    complement: complement && { path: complement.path, text: complement.text },
  };
}

function complementToEdit({ brain, viewer }: Reader, { path }: BrainFile): string | undefined {
  const { own, shipped } = sourcesOf(brain, path);
  const complement = complementPathOf(path);
  return (own ?? shipped) && viewer.human && mayEdit(brain, viewer, complement)
    ? complement
    : undefined;
}

function cardOf(reader: Reader, agent: Agent): Translatable<AgentCard> {
  const { brain, viewer } = reader;
  const { file } = agent;
  return {
    id: agent.id,
    zone: agent.zone,
    description: describeAgent(brain, agent),
    path: file.path,
    ...protocolOf(brain, file),
    complementToEdit: complementToEdit(reader, file),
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
      ipc: seenIpc(reader, agent),
    },
    soul: soulView(reader, agent.id),
    diagnostics: agentDiagnostics(brain, viewer, agent),
  };
}

export const agentCardView: View<'agents/{id}'> = (request) => {
  const { viewer, id } = request;
  if (id === HUMAN) return bareCard(HUMAN, HUMAN, HUMAN_DESCRIPTION);
  if (id === CORE && viewer.role === 'fork') return coreCard(request);
  return byanCard(request, id) ?? cardOf(request, requireAgent(request, id));
};
