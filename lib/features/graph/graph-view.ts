import { CORE_LABEL } from '@/lib/access/names';
import { mayCreateAgents } from '@/lib/access/new-agents';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import type { Reader, Viewer } from '@/lib/access/viewer';
import { standingOf } from '@/lib/brain/agent';
import type { Brain } from '@/lib/brain/brain';
import { describeAgent, kernelVersionOf, tierOfAgent, unlocks } from '@/lib/brain/public-facts';
import { CORE, HUMAN, rosterOf } from '@/lib/brain/roster';
import { routingOf } from '@/lib/brain/routing';
import { say, type Translatable } from '@/lib/contract/message';
import type { Graph, GraphNode } from '@/lib/contract/views/graph';
import { soulSummaries } from '@/lib/features/learning/souls';
import { agentDiagnostics, edgesFor } from './seen-routes';

export const HUMAN_DESCRIPTION = say('graph.human-description');
export const CORE_DESCRIPTION = say('graph.core-description');

function nodesFor(brain: Brain, viewer: Viewer): Translatable<GraphNode>[] {
  const nodes = [...rosterOf(brain).agents.values()].map((agent): Translatable<GraphNode> => ({
    id: agent.id,
    zone: agent.zone,
    description: describeAgent(brain, agent) || undefined,
    tier: tierOfAgent(brain, agent.id),
    locked: !unlocks(brain, viewer.tier, 'agents', agent.id) || undefined,
    status: standingOf(agent),
    problems: agentDiagnostics(brain, viewer, agent).length || undefined,
  }));
  if (viewer.role === 'fork') {
    const version = kernelVersionOf(brain);
    nodes.push({
      id: CORE,
      zone: 'core',
      label: CORE_LABEL,
      version,
      description: CORE_DESCRIPTION,
    });
  }
  nodes.push({ id: HUMAN, zone: 'human', description: HUMAN_DESCRIPTION });
  return nodes;
}

export function graphView(reader: Reader): Translatable<Graph> {
  const souls = soulSummaries(reader);
  return {
    nodes: nodesFor(reader.brain, reader.viewer),
    edges: edgesFor(reader),
    souls: souls.length > 0 ? souls : undefined,
    mayCreate: mayCreateAgents(reader.viewer) || undefined,
    diagnostics: seenDiagnostics(reader, (whole) => [
      ...rosterOf(whole).diagnostics,
      ...routingOf(whole).diagnostics,
    ]),
  };
}
