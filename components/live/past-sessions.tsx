import { AppLink } from '@/components/ui/app-link';
import { formatCost } from '@/components/ui/figures';
import { ListSection } from '@/components/ui/list-section';
import { RelativeTime } from '@/components/ui/relative-time';
import { formatDuration } from '@/lib/client/duration';
import { sessionHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { Live, LiveSession } from '@/lib/contract/views/live';
import { OriginBadge } from './session-badges';
import { formatTokens, placeOf, totalOf } from './wording';

export function PastSessions({ live, filtered }: { live: Live; filtered: boolean }) {
  const { sessions, page } = live;
  const empty = filtered ? t('live.no-matches') : t('live.no-past-sessions');
  return (
    <ListSection title={t('live.past-sessions')} page={page} empty={empty}>
      {sessions.map((session) => (
        <PastSession key={session.id} session={session} />
      ))}
    </ListSection>
  );
}

function PastSession({ session }: { session: LiveSession }) {
  const { id, title, startedAt, lastAt, usage, costUsd } = session;
  return (
    <li>
      <AppLink
        href={sessionHref(id)}
        className="flex flex-wrap items-center gap-x-3 gap-y-0.5 px-4 py-2 text-xs text-muted tabular-nums hover:bg-raised/60"
      >
        <span className="flex min-w-0 basis-full items-center gap-2 md:flex-1">
          <span className="truncate text-sm font-medium text-ink">{title}</span>
          <OriginBadge session={session} />
        </span>
        <span className="truncate max-md:flex-1 md:w-36">{placeOf(session)}</span>
        <span title={t('live.duration-label')} className="w-14 text-right max-lg:hidden">
          {formatDuration(Date.parse(lastAt) - Date.parse(startedAt))}
        </span>
        <span className="text-right md:w-22">
          {t('live.usage-tokens', { usage: formatTokens(totalOf(usage)) })}
        </span>
        <span className="w-14 text-right max-sm:hidden">
          {costUsd !== null && formatCost(costUsd)}
        </span>
        <RelativeTime time={lastAt} className="text-right md:w-18" />
      </AppLink>
    </li>
  );
}
