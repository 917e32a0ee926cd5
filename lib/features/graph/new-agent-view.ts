import { knownAgents } from '@/lib/access/names';
import { mayCreateAgents } from '@/lib/access/new-agents';
import { mayEdit, notFound } from '@/lib/access/policy';
import { requireAgent, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import type { ListedText } from '@/lib/base/yaml/tree';
import { withoutComplement } from '@/lib/brain/agent-view';
import { editTargetOf } from '@/lib/brain/manifests';
import { matrixOf, nodeNamed } from '@/lib/brain/matrix';
import { HUMAN, rosterOf } from '@/lib/brain/roster';
import { tiersOf } from '@/lib/brain/tiers';
import { unfiltered } from '@/lib/brain/unfiltered';
import { senderOf } from '@/lib/brain/workflows/permits';
import { Refusal } from '@/lib/contract/errors';
import type { NewAgent } from '@/lib/contract/views/agents';
import { visibleSessions } from '@/lib/features/sessions/visibility';
import { OUTLINE, splitAgent } from './agent-text';

const TEMPLATE = 'agents/_template.md';
/** No agent has this id, so a list allows it only through "*". */
const NEWCOMER = '';

/** What a new agent starts from: the agent `from`, or else the template, as the viewer reads it. */
export function startingPoint(reader: Reader, from: string | undefined) {
  const { brain } = reader;
  const whole = unfiltered(brain);
  const original = from ? requireAgent(reader, from) : undefined;
  if (original?.file.problem) throw new Refusal('unavailable', original.file.problem.message);
  const template = brain.file(TEMPLATE);
  const file = original?.file ?? (template?.text.trim() ? template : undefined);

  const known = new Set([HUMAN, '*', ...knownAgents(reader).map(({ id }) => id)]);
  const copied = (listed: ListedText[] = []) =>
    listed
      .map(({ text }) => nodeNamed(rosterOf(whole), text) ?? text)
      .filter((name) => known.has(name));
  // A workflow's steps come from the sender. "*" lets them in where the viewer may not name it.
  const sender = known.has(senderOf(whole)) ? senderOf(whole) : '*';
  return {
    source: file?.path ?? null,
    ...splitAgent(maskText(file ? withoutComplement(brain, file) : OUTLINE)),
    receivesFrom: [...new Set([sender, HUMAN, ...copied(original?.ipc?.receivesFrom)])],
    sendsTo: [...new Set([sender === '*' ? HUMAN : sender, ...copied(original?.ipc?.sendsTo)])],
  };
}

export function newAgentView(request: ViewRequest): NewAgent {
  const { brain, viewer, query } = request;
  if (!mayCreateAgents(viewer)) throw notFound('agent');
  const whole = unfiltered(brain);
  const { head: _head, ...start } = startingPoint(request, query.get('from') ?? undefined);
  const { excludes } = matrixOf(whole);
  const ids = new Set([...start.sendsTo, HUMAN, ...rosterOf(brain).agents.keys()]);
  ids.delete('*');
  return {
    ...start,
    peers: [...ids].map((id) => ({
      id,
      sends: !excludes(id, 'sendsTo', NEWCOMER),
      receives: !excludes(id, 'receivesFrom', NEWCOMER),
    })),
    tiers: tiersOf(brain).flatMap(({ id, agents }) => (agents.all ? [] : id)),
    sessions: visibleSessions(whole, viewer)
      .filter((session) => mayEdit(whole, viewer, editTargetOf(session).path))
      .map(({ id }) => id),
  };
}
