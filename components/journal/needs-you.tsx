import { CircleCheck } from 'lucide-react';
import dynamic from 'next/dynamic';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { inboxRow } from '@/components/wall/rows';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { loadCode } from '@/lib/client/when-reachable';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { NowRow } from './now-row';
import { ShortRows } from './short-rows';

const AskedHolder = dynamic(() => loadCode(() => import('@/components/claims/asked-holder')), {
  ssr: false,
});
const ItemButtons = dynamic(() => loadCode(() => import('./item-buttons')), { ssr: false });

export function NeedsYou() {
  const inbox = useView('inbox');
  const canWrite = useCanWrite();
  const [asked] = useQueryParam('release');
  return (
    <Section
      flush
      title={t('journal.needs-you')}
      count={inbox.data?.items.length || undefined}
      className="overflow-hidden"
    >
      {asked && <AskedHolder key={asked} id={asked} />}
      <ViewBoundary view={inbox} label={t('journal.what-needs-you')}>
        {({ items }) =>
          items.length > 0 ? (
            <ShortRows most={8} className="divide-y">
              {items.map((item) => (
                <NowRow key={item.id} row={inboxRow(item)}>
                  {canWrite && <ItemButtons {...item} />}
                </NowRow>
              ))}
            </ShortRows>
          ) : (
            <p className="flex items-center gap-2.5 px-4 py-3 text-sm text-muted">
              <CircleCheck aria-hidden className="size-4 text-ok" />
              {t('journal.nothing-awaits-you')}
            </p>
          )
        }
      </ViewBoundary>
    </Section>
  );
}
