import { knownAgents, nodeFor } from '@/lib/access/names';
import type { Reader, Viewer } from '@/lib/access/viewer';
import { gitPatch } from '@/lib/base/merge/git-patch';
import type { ListedText } from '@/lib/base/yaml/tree';
import type { Agent } from '@/lib/brain/agent';
import { sourcesOf } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { brokenRule, matrixOf, nodeNamed, routeKey } from '@/lib/brain/matrix';
import { HUMAN, rosterOf } from '@/lib/brain/roster';
import { routingOf } from '@/lib/brain/routing';
import { unfiltered } from '@/lib/brain/unfiltered';
import { senderOf } from '@/lib/brain/workflows/permits';
import type { Diagnostic } from '@/lib/contract/common';
import type { AgentCard, GraphEdge } from '@/lib/contract/views/graph';

// The gate of the graph. Routes are judged on the whole brain, since a viewer's copy of an agent
// lacks the peers that are hidden. All that is exported names only agents that the viewer knows of.

export function agentDiagnostics(brain: Brain, viewer: Viewer, agent: Agent): Diagnostic[] {
  // An unknown name would tell a fork that the names it cannot find are hidden agents.
  const unknown =
    viewer.role === 'fork' ? [] : (matrixOf(unfiltered(brain)).unknown.get(agent.id) ?? []);
  return [...agent.diagnostics, ...unknown];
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
export function edgesFor(reader: Reader): GraphEdge[] {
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

/** Yes-or-no answers about two ends that the viewer reads, as `route.set` will judge them. */
export function routeRules(reader: Reader) {
  const whole = unfiltered(reader.brain);
  const { names, excludes } = matrixOf(whole);
  const { settings } = routingOf(whole);
  return {
    excludes,
    isDrawn: (from: string, to: string) => names(from, to) || settings.has(routeKey(from, to)),
    breaksRule: (from: string, to: string) => Boolean(brokenRule(whole, from, to)),
  };
}

/** For a fork, the kernel agents that its tier cannot invoke show as the core. */
export function seenIpc({ brain, viewer }: Reader, agent: Agent) {
  const ipc = rosterOf(unfiltered(brain)).agents.get(agent.id)?.ipc;
  function peers(listed: ListedText[]): string[] {
    const names = listed.map(({ text }) =>
      text === '*' || viewer.role !== 'fork' ? text : nodeFor(brain, viewer, text),
    );
    return [...new Set(names.filter((name) => name !== undefined))];
  }
  return ipc
    ? { ...ipc, receivesFrom: peers(ipc.receivesFrom), sendsTo: peers(ipc.sendsTo) }
    : null;
}

/** The peers of a new agent: the sender of workflows, and those of the agent that it copies. */
export function startingPeers(reader: Reader, original: Agent | undefined) {
  const whole = unfiltered(reader.brain);
  const known = new Set([HUMAN, '*', ...knownAgents(reader).map(({ id }) => id)]);
  const copied = (listed: ListedText[] = []) =>
    listed
      .map(({ text }) => nodeNamed(rosterOf(whole), text) ?? text)
      .filter((name) => known.has(name));
  // A workflow's steps come from the sender. "*" lets them in where the viewer may not name it.
  const sender = known.has(senderOf(whole)) ? senderOf(whole) : '*';
  return {
    receivesFrom: [...new Set([sender, HUMAN, ...copied(original?.ipc?.receivesFrom)])],
    sendsTo: [...new Set([sender === '*' ? HUMAN : sender, ...copied(original?.ipc?.sendsTo)])],
  };
}

export function originOf(brain: Brain, file: BrainFile): AgentCard['origin'] {
  const { shipped, own } = sourcesOf(unfiltered(brain), file.path);
  return own ? (shipped ? 'replaced' : 'own') : shipped && 'shipped';
}

/** The patch is made from the texts that the viewer sees. The file on disk only says if it fits. */
export function patchIfItFits(brain: Brain, seen: BrainFile, before: string, after: string) {
  const onDisk = unfiltered(brain).file(seen.path);
  return onDisk && gitPatch(seen.realPath, before, after, onDisk);
}
