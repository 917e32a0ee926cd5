import { Card } from '@/components/ui/card';
import { t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';
import { SessionCard } from './session-card';
import { inSteadyOrder } from './wording';

const tallies = {
  waiting: (count: number) => t('live.count-waiting', { count }),
  working: (count: number) => t('live.count-working', { count }),
  idle: (count: number) => t('live.count-idle', { count }),
};

export function OpenSessions({ live: { sessions, counts, page } }: { live: Live }) {
  const tally = (['waiting', 'working', 'idle'] as const)
    .filter((status) => counts[status] > 0)
    .map((status) => tallies[status](counts[status]));
  if (page.total > sessions.length)
    tally.push(t('live.list-truncated', { count: sessions.length }));
  return (
    <section aria-label={t('live.open-now')} className="grid grid-cols-1 gap-2">
      <div className="flex items-baseline gap-2">
        <h2 className="text-sm font-semibold">{t('live.open-now')}</h2>
        <p className="text-xs text-muted tabular-nums">{tally.join(' · ')}</p>
      </div>
      {sessions.length > 0 ? (
        <div className="grid grid-cols-[repeat(auto-fill,minmax(min(100%,20rem),1fr))] gap-3">
          {inSteadyOrder(sessions).map((session) => (
            <SessionCard key={session.id} session={session} />
          ))}
        </div>
      ) : (
        <Card className="px-4 py-5 text-sm text-muted">{t('live.no-open-sessions')}</Card>
      )}
    </section>
  );
}
