import type { View } from '@/lib/access/feature';
import { groupBy } from '@/lib/base/lists';
import { DAY } from '@/lib/base/time';
import { invalid } from '@/lib/contract/refusals';
import { agentsLoadedBy, findSessions, isOwnWork } from '@/lib/features/live/sessions';

const MOST_DAYS = 366;

export const agentUseView: View<'agent-use'> = ({ brain, query }) => {
  const days = Number(query.get('days') ?? 30);
  if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS)
    throw invalid('graph.days-invalid', { mostDays: MOST_DAYS });
  const isRecent = (at: number) => !brain.isPast(at + days * DAY);
  const sessions = findSessions(brain, { from: brain.now() - days * DAY }).filter(
    (session) => isOwnWork(session) && isRecent(session.lastAt),
  );
  const loaded = sessions.flatMap((session) => {
    const loads = agentsLoadedBy(brain, session).filter(({ at }) => isRecent(at));
    return [...new Set(loads.map(({ id }) => id))];
  });
  return {
    days,
    sessions: sessions.length,
    indexing: brain.live().progress !== undefined,
    agents: [...groupBy(loaded, (id) => id)]
      .map(([id, { length }]) => ({ id, sessions: length }))
      .sort((a, b) => b.sessions - a.sessions || a.id.localeCompare(b.id)),
  };
};
