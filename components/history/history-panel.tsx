'use client';

import clsx from 'clsx';
import { History as HistoryIcon } from 'lucide-react';
import { authorName } from '@/components/ui/author';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchInput } from '@/components/ui/input';
import { Page } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Select } from '@/components/ui/select';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { setQueryParams } from '@/lib/client/location';
import { usePagedView } from '@/lib/client/use-offset';
import { useQueryParams } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import { ChangeDetails } from './change-details';
import { ChangeRow } from './change-row';
import { OverwrittenList } from './overwritten-list';

export function HistoryPanel() {
  const { q = '', by, only, change: selected } = useQueryParams('q', 'by', 'only', 'change');
  const outside = only === 'cosmos' ? undefined : 1;
  const view = usePagedView('history', { q, by, limit: 25, outside });
  return (
    <Page
      title={t('history.history')}
      description={t('history.subtitle')}
      actions={
        <>
          <SearchInput
            label={t('history.search-changes')}
            className="w-56"
            value={q}
            onChange={(q) => setQueryParams({ q, offset: null })}
          />
          <Select
            aria-label={t('history.origin-filter')}
            value={outside ? '' : 'cosmos'}
            onChange={(only) => setQueryParams({ only, offset: null })}
            none={t('history.anywhere')}
            options={{ cosmos: t('history.through-cosmos') }}
          />
          <Select
            aria-label={t('history.filter-by-author')}
            value={by}
            onChange={(by) => setQueryParams({ by, offset: null })}
            none={t('history.anyone')}
            options={view.data?.authors ?? []}
            labelOf={authorName}
          />
        </>
      }
    >
      {view.data && view.data.overwritten.length > 0 && (
        <Card className="border-warn/50">
          <OverwrittenList files={view.data.overwritten} />
        </Card>
      )}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-5">
        <Card
          className={clsx(
            'overflow-hidden',
            selected ? 'max-lg:hidden lg:col-span-2' : 'lg:col-span-5',
          )}
        >
          <ViewBoundary view={view} label={t('history.the-history')}>
            {({ changes, page }) => (
              <>
                {page.total === 0 && <NoChanges filtered={Boolean(q || by)} />}
                <ul aria-label={t('history.changes')} className="divide-y">
                  {changes.map((change) => (
                    <ChangeRow key={change.id} change={change} />
                  ))}
                </ul>
                <Pager page={page} />
              </>
            )}
          </ViewBoundary>
        </Card>
        {selected && <ChangeDetails id={selected} />}
      </div>
    </Page>
  );
}

function NoChanges({ filtered }: { filtered: boolean }) {
  return (
    <EmptyState
      icon={HistoryIcon}
      title={filtered ? t('history.no-change-matches') : t('history.no-changes-yet')}
    >
      {filtered ? t('history.no-match-hint') : t('history.empty-hint')}
    </EmptyState>
  );
}
