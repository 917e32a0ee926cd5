import { Info, TriangleAlert } from 'lucide-react';
import { RelativeTime } from '@/components/ui/relative-time';
import type { Overview } from '@/lib/contract/views/overview';
import { Banner } from './banner';

export function StockBanner({ stock }: Pick<Overview, 'stock'>) {
  if (!stock) return null;
  const { problem, readAt } = stock;
  return (
    <Banner
      label="Stock engine"
      tone={problem ? 'warn' : 'accent'}
      icon={problem ? TriangleAlert : Info}
    >
      {problem ?? 'The stock engine gives the graph, cards, search and the focus, read-only.'}{' '}
      {readAt && (
        <span className="text-muted">
          Last read <RelativeTime time={readAt} />.
        </span>
      )}
    </Banner>
  );
}
