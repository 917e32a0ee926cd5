import type { Brain } from '@/lib/brain/brain';
import type { Translatable } from '@/lib/contract/message';
import type { LoadingSession } from '@/lib/contract/views/graph';
import { agentsLoadedBy, currentSessionsOf, isOwnWork } from '@/lib/features/live/sessions';
import { liveStatusOf } from '@/lib/features/live/status';
import { titleOf } from '@/lib/features/live/summary';

const MOST_SESSIONS = 24;

/** It holds no time, no count and no order of reads, so most lines of a transcript leave it as it was. */
export function openSessionsOf(brain: Brain): Translatable<LoadingSession>[] | undefined {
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
