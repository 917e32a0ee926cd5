import type { Brain } from '@/lib/brain/brain';
import type { Translatable } from '@/lib/contract/message';
import type { LoadingSession } from '@/lib/contract/views/graph';
import { agentsLoadedBy, claudeSessionsOf } from '@/lib/features/live/sessions';
import { liveStatusOf } from '@/lib/features/live/status';
import { titleOf } from '@/lib/features/live/summary';

const MOST_SESSIONS = 24;

/** It holds no time, no count and no order of reads, so most lines of a transcript leave it as it was. */
export function openSessionsOf(brain: Brain): Translatable<LoadingSession>[] | undefined {
  const sessions = [...claudeSessionsOf(brain).values()];
  if (!brain.live().following && sessions.length === 0) return undefined;
  return sessions
    .filter((session) => session.inBrain && liveStatusOf(brain, session).status !== 'ended')
    .slice(0, MOST_SESSIONS)
    .sort((a, b) => a.startedAt - b.startedAt)
    .map((session) => ({
      id: session.id,
      title: titleOf(session),
      status: liveStatusOf(brain, session).status,
      type: session.type ?? null,
      project: session.project ?? null,
      agents: [...new Set(agentsLoadedBy(brain, session).map(({ id }) => id))].sort(),
    }));
}
