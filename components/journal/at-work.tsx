import { QuietLine, Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { claimRows, runRows, sessionRows, type Row } from '@/components/wall/rows';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { NowRow } from './now-row';
import { ShortRows } from './short-rows';

/** Sessions, runs and claims. A claim whose session is listed has no row of its own. */
function useWorkingRows() {
  const follows = useView('overview').data?.liveSessions;
  const { sessions = [] } =
    useView('live', follows ? { status: 'waiting,working' } : null).data ?? {};
  const { data, error } = useView('state');
  const ambient = useView('ambient', { limit: 50 }).data;
  const claims = data?.claims.filter(
    ({ id, status }) => status !== 'waiting_human' && !sessions.some(({ claim }) => claim === id),
  );
  const rows: Row[] | undefined = claims && [
    ...sessionRows(sessions.filter(({ status }) => status === 'working')),
    ...(ambient ? runRows(ambient) : []),
    ...claimRows(claims),
  ];
  return { data: rows, error };
}

export function AtWork() {
  const working = useWorkingRows();
  return (
    <Section
      flush
      title={t('journal.at-work')}
      count={working.data?.length || undefined}
      className="overflow-hidden"
    >
      <ViewBoundary view={working} label={t('journal.at-work-label')}>
        {(rows) =>
          rows.length === 0 ? (
            <QuietLine>{t('journal.nothing-at-work')}</QuietLine>
          ) : (
            <ShortRows most={6} className="divide-y">
              {rows.map((row) => (
                <NowRow key={row.id} row={row} />
              ))}
            </ShortRows>
          )
        }
      </ViewBoundary>
    </Section>
  );
}
