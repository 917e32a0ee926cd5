import { CircleCheck } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Unblocking, useNeedsUnblocking } from '@/components/claims/unblocking';
import { Section } from '@/components/ui/section';
import { Loading, ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { loadCode } from '@/lib/client/when-reachable';
import { t } from '@/lib/client/words';
import { NowRow } from './now-row';
import { ShortRows } from './short-rows';
import { useAwaitingRows } from './use-now-rows';

const OverwrittenList = lazy(() =>
  loadCode(() => import('@/components/history/overwritten-list')).then((module) => ({
    default: module.OverwrittenList,
  })),
);

export function NeedsYou() {
  const awaiting = useAwaitingRows();
  const history = useView('history', { limit: 1 });
  const overwritten = history.data?.overwritten ?? [];
  const needsUnblocking = useNeedsUnblocking();
  const hasOthers = needsUnblocking || overwritten.length > 0;
  const isKnown = needsUnblocking !== undefined && (history.data ?? history.error) !== undefined;
  const loading = <Loading label={t('journal.what-needs-you')} />;
  return (
    <Section title={t('journal.needs-you')} flush className="overflow-hidden">
      <ViewBoundary view={awaiting} label={t('journal.what-needs-you')}>
        {(rows) =>
          rows.length > 0 ? (
            <div className="not-last:border-b">
              <ShortRows most={5} className="divide-y">
                {rows.map((row) => (
                  <NowRow key={row.id} row={row} />
                ))}
              </ShortRows>
            </div>
          ) : (
            !hasOthers &&
            (!isKnown ? (
              loading
            ) : (
              <p className="flex items-center gap-2.5 px-4 py-3 text-sm text-muted">
                <CircleCheck aria-hidden className="size-4 text-ok" />
                {t('journal.nothing-awaits-you')}
              </p>
            ))
          )
        }
      </ViewBoundary>
      <Unblocking />
      <Suspense fallback={loading}>
        {overwritten.length > 0 && <OverwrittenList files={overwritten} />}
      </Suspense>
    </Section>
  );
}
