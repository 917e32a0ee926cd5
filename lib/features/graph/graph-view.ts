import { CORE_LABEL, nodeFor } from '@/lib/access/names';
import { mayCreateAgents } from '@/lib/access/new-agents';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import type { Reader, Viewer } from '@/lib/access/viewer';
import { standingOf, type Agent } from '@/lib/brain/agent';
import type { Brain } from '@/lib/brain/brain';
import { matrixOf, routeKey } from '@/lib/brain/matrix';
import { describeAgent, kernelVersionOf, tierOfAgent, unlocks } from '@/lib/brain/public-facts';
import { CORE, HUMAN, rosterOf } from '@/lib/brain/roster';
import { routingOf } from '@/lib/brain/routing';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Translatable } from '@/lib/contract/message';
import type { Graph, GraphEdge, GraphNode } from '@/lib/contract/views/graph';
import { soulSummaries } from '@/lib/features/learning/souls';

export const HUMAN_DESCRIPTION = say('graph.person-who-steers-brain');
export const CORE_DESCRIPTION = say('graph.kernel-you-can-use');

export function agentDiagnostics(brain: Brain, viewer: Viewer, agent: Agent): Diagnostic[] {
  // An unknown name would tell a fork that the names it cannot find are hidden agents.
  const unknown =
    viewer.role === 'fork' ? [] : (matrixOf(unfiltered(brain)).unknown.get(agent.id) ?? []);
  return [...agent.diagnostics, ...unknown];
}

function nodesFor(brain: Brain, viewer: Viewer): Translatable<GraphNode>[] {
  const nodes: Translatable<GraphNode>[] = [];
  for (const agent of rosterOf(brain).agents.values()) {
    nodes.push({
      id: agent.id,
      zone: agent.zone,
      description: describeAgent(brain, agent) || undefined,
      tier: tierOfAgent(brain, agent.id),
      locked: !unlocks(brain, viewer.tier, 'agents', agent.id) || undefined,
      status: standingOf(agent),
      problems: agentDiagnostics(brain, viewer, agent).length || undefined,
    });
  }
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

function allEdges(brain: Brain): GraphEdge[] {
  const { routes, names } = matrixOf(brain);
  const { settings } = routingOf(brain);
  // Where both ends say "*", a line of the routing table is what connects them.
  const connected = [...settings].flatMap(([key, { from, to }]) =>
    names(from, to) ? [] : [{ key, from, to, agreed: true }],
  );
  return [...routes, ...connected].map(({ key, from, to, agreed }, index) => {
    const setting = settings.get(key);
    return {
      from,
      to,
      agreed,
      enabled: agreed && (setting?.enabled ?? true),
      signals: setting?.signals,
      added: index >= routes.length || undefined,
    };
  });
}

/** A route to a kernel agent ends on the core, and one to a personal agent is left out. */
function edgesFor(reader: Reader): GraphEdge[] {
  const { viewer } = reader;
  const brain = unfiltered(reader.brain);
  const seen = rosterOf(reader.brain).agents;
  const shownAs = new Map<string, string | undefined>();
  for (const agent of rosterOf(brain).agents.values()) {
    if (!seen.has(agent.id)) shownAs.set(agent.id, nodeFor(brain, viewer, agent.id));
  }
  if (shownAs.size === 0) return allEdges(brain);

  const edges = new Map<string, GraphEdge>();
  for (const edge of allEdges(brain)) {
    const [from, to] = [edge.from, edge.to].map((id) => (shownAs.has(id) ? shownAs.get(id) : id));
    if (!from || !to || from === to) continue;
    const key = routeKey(from, to);
    // The routes that end on the core merge into one, which works if any of them does.
    const { agreed = false, enabled = false } = edges.get(key) ?? {};
    const merged = { from, to, agreed: agreed || edge.agreed, enabled: enabled || edge.enabled };
    edges.set(key, from === edge.from && to === edge.to ? edge : merged);
  }
  return [...edges.values()];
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
