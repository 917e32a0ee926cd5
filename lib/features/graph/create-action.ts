import { z } from 'zod';
import { classOfName } from '@/lib/access/classes';
import type { Planner } from '@/lib/access/feature';
import { knowsAgent, seesAgent } from '@/lib/access/names';
import { mayCreateAgents, withNewAgents } from '@/lib/access/new-agents';
import { seenBy } from '@/lib/access/seen-brain';
import type { WriteContext } from '@/lib/access/viewer';
import { simplify } from '@/lib/base/text/spelling';
import { ownAgentsFolder } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { originalOf } from '@/lib/brain/copies';
import { editTargetOf } from '@/lib/brain/manifests';
import { matrixOf } from '@/lib/brain/matrix';
import { canonical } from '@/lib/brain/paths';
import { ABSENT, inform, warn, type FileEdit } from '@/lib/brain/plan';
import { unlocks } from '@/lib/brain/public-facts';
import { CORE, HUMAN, rosterOf } from '@/lib/brain/roster';
import { tierNamed } from '@/lib/brain/tiers';
import { packetRefusal, senderOf } from '@/lib/brain/workflows/permits';
import { idSchema } from '@/lib/contract/actions/editing';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { Refusal } from '@/lib/contract/errors';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { parseInput } from '@/lib/contract/parse';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { planGates } from '@/lib/features/gates/actions';
import { planEdit } from '@/lib/features/sessions/actions';
import { visibleSession } from '@/lib/features/sessions/visibility';
import { agentText, splitAgent, type AgentFields } from './agent-text';
import { startingPoint } from './new-agent-view';

/** The graph's own nodes, and the files that CORTEX skips in a folder of agents. */
const RESERVED = [HUMAN, CORE, 'readme', 'agents'];

function freeId(brain: Brain, given: string): string {
  const id = given.trim().normalize('NFC').replace(/\.md$/i, '');
  parseInput(z.object({ id: idSchema }), { id });
  const path = `agents/${id}.md`;
  const roster = rosterOf(brain);
  if (
    roster.find(id) ||
    brain.under('agents').some((file) => canonical(file.path) === canonical(path))
  )
    throw conflict('graph.name-taken', { id });
  const isOtherKind = classOfName(path) !== 'protocol' || originalOf(path) !== path;
  if (
    RESERVED.includes(simplify(id)) ||
    isBuiltIn(id) ||
    /\.(complement|md)?$/i.test(id) ||
    isOtherKind
  )
    throw invalid('graph.name-reserved', { id });
  if (roster.agents.size >= limits.agents)
    throw new Refusal('too_large', say('graph.agent-limit-reached'));
  return id;
}

function peersNamed({ brain, viewer }: WriteContext, names: string[]): string[] {
  const ids = names.map((name) => {
    if (name === '*' || name.toLowerCase() === HUMAN) return name.toLowerCase();
    const agent = rosterOf(brain).find(name);
    if (agent && knowsAgent(brain, viewer, agent)) return agent.id;
    throw invalid('graph.unknown-agent', { name });
  });
  return [...new Set(ids)];
}

function tierEdits(after: WriteContext, id: string, name: string): FileEdit[] {
  if (after.viewer.role !== 'owner') throw forbidden('graph.tier-owner-only');
  const tier = tierNamed(after.brain, name);
  if (tier && unlocks(after.brain, tier.id, 'agents', id)) return [];
  const plan = planGates(after, {
    type: 'gates.set',
    tier: name,
    field: 'agents',
    value: [...(tier?.written.agents.names.map(({ text }) => text) ?? []), id],
    revision: composeOf(after.brain).file?.revision ?? ABSENT,
  });
  return plan.edits ?? [];
}

/** The entry names the file itself: in an agent view, the link in `agents/` is not there yet. */
function sessionEdits(after: WriteContext, path: string, session: string): FileEdit[] {
  const target = editTargetOf(visibleSession(after.brain, after.viewer, session));
  const revision = target.file?.revision ?? ABSENT;
  const plan = planEdit(after, { session, revision, edits: [{ op: 'add', layer: 'L1', path }] });
  return plan.edits ?? [];
}

/** What would keep the new agent from working as its author expects. */
function warningsFor({ brain, viewer }: WriteContext, fields: AgentFields): Text[] {
  const { id, zone, receivesFrom, sendsTo } = fields;
  const { excludes } = matrixOf(brain);
  const isSeen = (peer: string) => {
    const agent = rosterOf(brain).agents.get(peer);
    return !!agent && seesAgent(brain, viewer, agent);
  };
  const warnings = [
    ...receivesFrom
      .filter((peer) => isSeen(peer) && excludes(peer, 'sendsTo', id))
      .map((peer) => say('graph.effect-incoming-route-off', { peer, id })),
    ...sendsTo
      .filter((peer) => isSeen(peer) && excludes(peer, 'receivesFrom', id))
      .map((peer) => say('graph.effect-outgoing-route-off', { peer, id })),
  ];
  const sender = senderOf(brain);
  if (viewer.role === 'fork' && zone === 'personal')
    warnings.push(say('graph.effect-personal-agent-hidden', { id }));
  else if (!unlocks(brain, viewer.tier, 'agents', id))
    warnings.push(say('graph.new-agent-is-locked', { id }));
  else if (packetRefusal(brain, { tier: viewer.tier }, sender, id, 'SPAWN'))
    warnings.push(
      sender === HUMAN || isSeen(sender)
        ? say('graph.effect-no-spawn-from-sender', { id, sender })
        : say('graph.effect-no-spawn-from-core', { id }),
    );
  return warnings;
}

export const planCreateAgent: Planner<'agent.create'> = (context, action) => {
  const { brain, viewer } = context;
  if (!mayCreateAgents(viewer)) throw forbidden('graph.may-not-create');
  const id = freeId(brain, action.id);
  const start = startingPoint(seenBy(context), action.from);
  const given = splitAgent(action.protocol);
  if (!given.protocol.trim()) throw invalid('graph.protocol-required');
  const fields: AgentFields = {
    id,
    zone: action.zone,
    description: action.description,
    receivesFrom: peersNamed(context, action.receivesFrom ?? start.receivesFrom),
    sendsTo: peersNamed(context, action.sendsTo ?? start.sendsTo),
  };
  const folder = ownAgentsFolder(brain);
  const path = `${folder}/${id}.md`;
  const text = agentText(given.head || start.head, fields, given.protocol);
  const file: FileEdit = { path, text, wholeAgent: true };

  const after = withNewAgents(context, [file]);
  const agent = rosterOf(after.brain).agents.get(id);
  if (agent?.zone !== action.zone) throw invalid('graph.zone-mismatch', { id, zone: action.zone });
  const effects = warningsFor(after, fields).map(warn);
  const original = action.from ? rosterOf(brain).find(action.from) : undefined;
  if (original && original.zone !== 'project' && action.zone === 'project')
    effects.push(warn(say('graph.effect-copy-visible-to-forks', { id: original.id })));
  if (folder !== 'agents') effects.push(inform(say('graph.effect-agent-view-pending', { id })));
  return {
    // A fork reads the history of a manifest, and after an undo nothing else would hide the name.
    summary:
      action.zone === 'personal' && action.session
        ? say('graph.agent-created-for-session', { session: action.session })
        : say('graph.created-the-agent', { id }),
    edits: [
      file,
      ...(action.tier ? tierEdits(after, id, action.tier) : []),
      ...(action.session ? sessionEdits(after, path, action.session) : []),
    ],
    effects,
    result: { agent: id },
  };
};
