import { Info, TriangleAlert } from 'lucide-react';
import { RelativeTime } from '@/components/ui/relative-time';
import { rich, t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { Banner } from './banner';

export function StockBanner({ stock }: Pick<Overview, 'stock'>) {
  if (!stock) return null;
  const { problem, readAt } = stock;
  return (
    <Banner
      label={t('shell.stock-engine')}
      tone={problem ? 'warn' : 'accent'}
      icon={problem ? TriangleAlert : Info}
    >
      {problem ?? t('shell.stock-engine-hint')}{' '}
      {readAt && (
        <span className="text-muted">
          {rich('shell.last-read', { time: <RelativeTime time={readAt} /> })}
        </span>
      )}
    </Banner>
  );
}
