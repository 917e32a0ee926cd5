import { sessionLooks } from '@/components/live/wording';
import { AppLink } from '@/components/ui/app-link';
import { sessionHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { Activity } from '@/lib/contract/views/graph';
import { markColor, sessionsByAgent, type MarkedSession } from './session-marks';

export function SessionMark({ session }: { session: MarkedSession }) {
  return (
    <span
      title={`${session.title}: ${sessionLooks[session.status].label}`}
      className="inline-block min-w-4 shrink-0 rounded-sm px-0.5 text-center text-[0.6875rem] leading-4 font-semibold text-canvas"
      style={{ background: markColor(session) }}
    >
      {session.mark}
    </span>
  );
}

export function SessionLink({ session }: { session: MarkedSession }) {
  return (
    <AppLink
      href={sessionHref(session.id)}
      className="flex h-7 max-w-72 items-center gap-1.5 rounded-md px-1.5 text-xs whitespace-nowrap hover:bg-raised"
    >
      <SessionMark session={session} />
      <span className="truncate">{session.title}</span>
      <span className="text-muted">{sessionLooks[session.status].label}</span>
    </AppLink>
  );
}

export function LoadedBy({ agent, activity }: { agent: string; activity: Activity | undefined }) {
  const sessions = sessionsByAgent(activity?.sessions).get(agent);
  if (!sessions) return null;
  return (
    <ul
      aria-label={t('graph.loaded-by')}
      className="-ml-1.5 flex max-h-24 flex-wrap overflow-y-auto"
    >
      {sessions.map((session) => (
        <li key={session.id}>
          <SessionLink session={session} />
        </li>
      ))}
    </ul>
  );
}
