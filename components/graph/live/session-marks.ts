import type { LoadingSession } from '@/lib/contract/views/graph';
import type { LiveStatus } from '@/lib/contract/views/live';

/** An ended session is on the graph only while it is replayed. */
export const statusColors = {
  waiting: 'warn',
  working: 'ok',
  idle: 'muted',
  ended: 'accent',
} as const satisfies Record<LiveStatus, string>;

const URGENCY: LiveStatus[] = ['waiting', 'working', 'idle', 'ended'];

export interface MarkedSession extends LoadingSession {
  /** The initial of its project or type, with a number if an older session has the same one. */
  mark: string;
}

export const markColor = ({ status }: LoadingSession) => `var(--color-${statusColors[status]})`;

export function markSessions(sessions: readonly LoadingSession[] = []): MarkedSession[] {
  const taken = new Map<string, number>();
  return sessions.map((session) => {
    const name = session.project ?? session.type ?? session.title;
    const initial = /\p{L}/u.exec(name)?.[0].toUpperCase() ?? '#';
    const nth = (taken.get(initial) ?? 0) + 1;
    taken.set(initial, nth);
    return { ...session, mark: nth > 1 ? `${initial}${nth}` : initial };
  });
}

/** For each agent, the sessions that loaded it, the most urgent first. */
export function sessionsByAgent(
  sessions?: readonly LoadingSession[],
): Map<string, MarkedSession[]> {
  const byAgent = new Map<string, MarkedSession[]>();
  const urgency = ({ status }: LoadingSession) => URGENCY.indexOf(status);
  for (const session of markSessions(sessions).sort((a, b) => urgency(a) - urgency(b))) {
    for (const agent of session.agents)
      byAgent.set(agent, [...(byAgent.get(agent) ?? []), session]);
  }
  return byAgent;
}
