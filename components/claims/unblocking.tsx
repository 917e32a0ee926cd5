import dynamic from 'next/dynamic';
import { useState } from 'react';
import { Loading } from '@/components/ui/view-boundary';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { loadCode } from '@/lib/client/when-reachable';
import { t } from '@/lib/client/words';
import type { Waits } from '@/lib/contract/views/waits';

const AskedHolder = dynamic(() => loadCode(() => import('./asked-holder')), { ssr: false });
const UnblockingList = dynamic(() => loadCode(() => import('./unblocking-list')), {
  ssr: false,
  loading: () => <Loading label={t('journal.what-needs-you')} />,
});

const PAGE_SIZE = 5;

/** Whoever cannot release a claim has nothing to do about a wait either. */
const isShown = ({ canAct, waits, page }: Waits) => canAct && waits.length + page.total > 0;

/** Whether `Unblocking` lists anything. Undefined until that is known. */
export function useNeedsUnblocking(): boolean | undefined {
  const { data, error } = useView('waits', { offset: 0, limit: PAGE_SIZE });
  return error && !data ? false : data && isShown(data);
}

/** Who waits for whom, and the stale claims, each with Release. It also answers `?release=ID`. */
export function Unblocking() {
  const [asked] = useQueryParam('release');
  const [offset, setOffset] = useState(0);
  const { data } = useView('waits', { offset, limit: PAGE_SIZE }, { keepPrevious: true });
  // The last claim of the last page was released.
  if (data && offset > 0 && offset >= data.page.total) setOffset(0);
  return (
    <>
      {asked && <AskedHolder key={asked} id={asked} />}
      {data && isShown(data) && <UnblockingList view={data} onOffset={setOffset} />}
    </>
  );
}
