import type { View } from '@/lib/access/feature';
import { mayCreateAgents } from '@/lib/access/new-agents';
import { notFound } from '@/lib/access/policy';
import { requireAgent } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { withoutComplement } from '@/lib/brain/agent-view';
import { HUMAN, rosterOf } from '@/lib/brain/roster';
import { tiersOf } from '@/lib/brain/tiers';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { editableSessions } from '@/lib/features/sessions/visibility';
import { OUTLINE, splitAgent } from './agent-text';
import { routeRules, startingPeers } from './seen-routes';

const TEMPLATE = 'agents/_template.md';
/** No agent has this id, so a list allows it only through "*". */
const NEWCOMER = '';

/** What a new agent starts from: the agent `from`, or else the template, as the viewer reads it. */
export function startingPoint(reader: Reader, from: string | undefined) {
  const { brain } = reader;
  const original = from ? requireAgent(reader, from) : undefined;
  if (original?.file.problem) throw new Refusal('unavailable', original.file.problem.message);
  const template = brain.file(TEMPLATE);
  const file = original?.file ?? (template?.text.trim() ? template : undefined);
  return {
    source: file?.path ?? null,
    ...splitAgent(maskText(file ? withoutComplement(brain, file) : OUTLINE)),
    ...startingPeers(reader, original),
  };
}

export const newAgentView: View<'new-agent'> = (request) => {
  const { brain, viewer, query } = request;
  if (!mayCreateAgents(viewer)) throw notFound('agent');
  const { head: _head, ...start } = startingPoint(request, query.get('from') ?? undefined);
  const { excludes } = routeRules(request);
  const ids = new Set([...start.sendsTo, HUMAN, ...rosterOf(brain).agents.keys()]);
  ids.delete('*');
  return {
    ...start,
    // In English: CORTEX loads a protocol's sections by these names.
    protocol: start.source
      ? start.protocol
      : say('graph.protocol-outline', { summary: '## boot-summary', detail: '## detail' }),
    peers: [...ids].map((id) => ({
      id,
      sends: !excludes(id, 'sendsTo', NEWCOMER),
      receives: !excludes(id, 'receivesFrom', NEWCOMER),
    })),
    tiers: tiersOf(brain).flatMap(({ id, agents }) => (agents.all ? [] : id)),
    sessions: editableSessions(request),
  };
};
