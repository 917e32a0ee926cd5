import type { View } from '@/lib/access/feature';
import { nodeFor } from '@/lib/access/names';
import { agentsAtTasks, runSignals } from '@/lib/access/records/seen-activity';
import { isoOrNull, parseTime } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { activeClaimsOf } from '@/lib/brain/claims';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { LoadingSession } from '@/lib/contract/views/graph';
import { agentsLoadedBy, currentSessionsOf, isOwnWork } from '@/lib/features/live/sessions';
import { liveStatusOf } from '@/lib/features/live/status';
import { titleOf } from '@/lib/features/live/summary';

const RECENT_SIGNALS = 20;

export const activityView: View<'activity'> = (reader) => {
  const { brain, viewer } = reader;
  /** A signal's end is an agent, or the claim that an agent holds. */
  const nodeOf = (name = '') => nodeFor(brain, viewer, brain.claims().get(name)?.row.agent ?? name);

  const working = new Map<string, Text>();
  const sessions = openSessionsOf(brain);
  for (const { status, agents } of sessions ?? []) {
    if (status !== 'working') continue;
    for (const agent of agents) working.set(agent, say('graph.legend-loaded'));
  }
  for (const { id } of activeClaimsOf(brain).toReversed()) {
    const agent = nodeOf(id);
    if (agent) working.set(agent, say('graph.holds-the-claim', { id }));
  }
  for (const { agent, reason } of agentsAtTasks(reader)) working.set(agent, reason);
  const stored = brain
    .database()
    .signals.slice(0, RECENT_SIGNALS)
    .flatMap(({ sig_id: id, from_sess, to_sess, type = 'SIGNAL', created_at }) => {
      const [from, to] = [nodeOf(from_sess), nodeOf(to_sess)];
      const at = isoOrNull(parseTime(created_at, 'utc'));
      return id && from && to && from !== to ? [{ id, from, to, signal: type, at }] : [];
    });
  const signals = [...stored, ...runSignals(reader)]
    .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))
    .slice(0, RECENT_SIGNALS);
  return {
    working: [...working].map(([agent, reason]) => ({ agent, reason })),
    signals,
    sessions,
    examples: brain.live().examples || undefined,
  };
};

const MOST_SESSIONS = 24;

/** It holds no time, no count and no order of reads, so most lines of a transcript leave it as it was. */
function openSessionsOf(brain: Brain): Translatable<LoadingSession>[] | undefined {
  if (!brain.live().following && !brain.live().examples) return undefined;
  return currentSessionsOf(brain)
    .filter((session) => isOwnWork(session) && liveStatusOf(brain, session).status !== 'ended')
    .slice(0, MOST_SESSIONS)
    .sort((a, b) => a.startedAt - b.startedAt)
    .map((session) => ({
      id: session.id,
      title: titleOf(brain, session),
      status: liveStatusOf(brain, session).status,
      type: session.type ?? null,
      project: session.project ?? null,
      agents: [...new Set(agentsLoadedBy(brain, session).map(({ id }) => id))].sort(),
    }));
}
