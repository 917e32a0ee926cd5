import { Info } from 'lucide-react';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { Banner } from './banner';

export function IndexingBanner({ indexing }: Pick<Overview, 'indexing'>) {
  if (!indexing) return null;
  const percent = Math.floor((100 * indexing.done) / Math.max(1, indexing.total));
  return (
    <Banner label={t('shell.indexing-label')} tone="accent" icon={Info}>
      {t('shell.indexing-progress', { percent })}
    </Banner>
  );
}
