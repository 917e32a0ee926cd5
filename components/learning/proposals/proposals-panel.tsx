'use client';

import clsx from 'clsx';
import { ArrowLeft, GitPullRequest, Inbox } from 'lucide-react';
import { useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { Pager } from '@/components/ui/pager';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { readQueryParam } from '@/lib/client/location';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import { Filters, useFilters } from './filters';
import { KeyHint } from './key-button';
import { ProposalDetail } from './proposal-detail';
import { ProposalRow } from './proposal-row';
import { ScribeSettings } from './scribe-settings';
import { useShortcut } from './use-shortcut';

const SIDE_BY_SIDE = '(min-width: 64rem)';

export function ProposalsPanel() {
  const filters = useFilters();
  const offset = useOffset();
  const [selected, select] = useQueryParam('proposal');
  const params = { ...filters, offset, limit: 50 };
  const list = useView('proposals', params, { keepPrevious: true });
  const detail = useView('proposals/{id}', selected ? { id: selected } : null);
  // Selection follows the list of the present filters, never the one kept while that loads.
  const ids = useView('proposals', params).data?.proposals.map(({ id }) => id) ?? [];
  const [first] = ids;
  const index = ids.indexOf(selected ?? '');

  // Held in the URL, the selection cannot be displaced by a proposal that arrives later.
  useEffect(() => {
    if (first && !readQueryParam('proposal') && matchMedia(SIDE_BY_SIDE).matches) select(first);
  }, [first, selected, select]);

  const move = (step: number) => select(ids[Math.max(0, index + step)] ?? selected);
  useShortcut('j', () => move(1));
  useShortcut('k', () => move(-1));

  function advance() {
    const next = ids[index + 1] ?? ids[index - 1];
    if (next && readQueryParam('proposal') === selected) select(next);
  }

  return (
    <div className="flex h-full">
      <div
        className={clsx(
          'flex w-full shrink-0 flex-col bg-surface lg:w-80 lg:border-r xl:w-96',
          selected && 'max-lg:hidden',
        )}
      >
        <header className="flex items-center gap-1 px-4 pt-3 text-xs text-muted">
          <h1 className="mr-auto text-lg font-semibold tracking-tight text-ink">
            {t('learning.proposals')}
          </h1>
          <p className="flex items-center gap-1 max-md:hidden">
            <KeyHint>j</KeyHint> {t('learning.next')} <KeyHint>k</KeyHint> {t('learning.previous')}
          </p>
        </header>
        <Filters counts={list.data?.counts} />
        <div className="min-h-0 flex-1 overflow-y-auto">
          <ViewBoundary view={list} label={t('learning.the-proposals')}>
            {({ proposals, page }) => (
              <>
                {page.total === 0 && <NoProposals {...filters} />}
                <ul aria-label={t('learning.proposals')} className="divide-y">
                  {proposals.map((proposal) => (
                    <ProposalRow key={proposal.id} proposal={proposal} />
                  ))}
                </ul>
                <Pager page={page} />
              </>
            )}
          </ViewBoundary>
        </div>
        {list.data && <ScribeSettings {...list.data.scribe} />}
      </div>
      {selected ? (
        <section aria-label={t('learning.proposal')} className="flex min-w-0 flex-1 flex-col">
          <div className="px-2 pt-2 lg:hidden">
            <Button variant="ghost" size="sm" icon={ArrowLeft} onClick={() => select(null)}>
              {t('learning.all-proposals')}
            </Button>
          </div>
          <ViewBoundary view={detail} label={t('learning.this-proposal')}>
            {(proposal) => (
              <ProposalDetail key={proposal.id} proposal={proposal} onDecided={advance} />
            )}
          </ViewBoundary>
        </section>
      ) : (
        <EmptyState
          icon={GitPullRequest}
          title={t('learning.nothing-changes-without-you')}
          className="flex-1 max-lg:hidden"
        >
          {rich('learning.select-hint', { term: <Term name="proposal" /> })}
        </EmptyState>
      )}
    </div>
  );
}

function NoProposals({ status, kind, q }: ReturnType<typeof useFilters>) {
  if (kind || q || !['open', 'decided'].includes(status)) {
    return (
      <EmptyState icon={Inbox} title={t('learning.no-proposal-matches')}>
        {t('learning.no-match-hint')}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={Inbox}
      title={status === 'open' ? t('learning.nothing-to-decide') : t('learning.no-decisions-yet')}
    >
      {rich('learning.empty-hint', { code: <Code /> })}
    </EmptyState>
  );
}
