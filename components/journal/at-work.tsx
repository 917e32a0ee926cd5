import { QuietLine, Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { t } from '@/lib/client/words';
import { NowRow } from './now-row';
import { ShortRows } from './short-rows';
import { useWorkingRows } from './use-working-rows';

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
