import { Info, OctagonX, TriangleAlert } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { Overview } from '@/lib/contract/views/overview';
import { ButtonLink } from '@/components/ui/app-link';
import { RelativeTime } from '@/components/ui/relative-time';
import { rich, t } from '@/lib/client/words';
import { Banner } from './banner';
/** What the overview says is unusual: a first indexing, the stock engine, a halted brain. */
export function BrainBanners({ overview }: { overview: Overview }) {
  const { indexing, stock, halted } = overview;
  const percent = indexing && Math.floor((100 * indexing.done) / Math.max(1, indexing.total));
  const toHealth = usePathname() !== '/health' && (
    <ButtonLink href="/health" size="sm">
      {t('shell.open-health')}
    </ButtonLink>
  );
  return (
    <>
      {indexing && (
        <Banner label={t('shell.indexing-label')} tone="accent" icon={Info}>
          {t('shell.indexing-progress', { percent })}
        </Banner>
      )}
      {stock && (
        <Banner
          label={t('shell.stock-engine')}
          tone={stock.problem ? 'warn' : 'accent'}
          icon={stock.problem ? TriangleAlert : Info}
        >
          {stock.problem ?? t('shell.stock-engine-hint')}{' '}
          {stock.readAt && (
            <span className="text-muted">
              {rich('shell.last-read', { time: <RelativeTime time={stock.readAt} /> })}
            </span>
          )}
        </Banner>
      )}
      {halted && (
        <Banner label={t('shell.halted')} tone="danger" icon={OctagonX} actions={toHealth}>
          <span role="alert" className="wrap-anywhere">
            <strong className="font-semibold">{t('shell.halted-banner')}</strong> {halted}
          </span>
        </Banner>
      )}
    </>
  );
}
