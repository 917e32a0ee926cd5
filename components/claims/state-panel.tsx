'use client';

import type { ReactNode } from 'react';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { lazyPart } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { StateTabs } from '@/components/ui/page-tabs';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { usePagedView } from '@/lib/client/use-offset';
import { rich, t } from '@/lib/client/words';
import { ClaimsTimeline } from './claims-timeline';
import { Locks } from './locks';
import { FocusNote, Note, StockFocus } from './note';
import { Signals } from './signals';
import { StateSummary } from './state-summary';

const LiveStates = lazyPart(() => import('./live-states'));
const Waits = lazyPart(() => import('./waits'));

/** `sessions` stands above the claims. */
export function StatePanel({ sessions }: { sessions: ReactNode }) {
  const { expectsNow } = useBrainTraits();
  const view = usePagedView('state', { limit: 25 });
  return (
    <StateTabs current="now">
      <Page
        title={t('claims.brain-state')}
        description={rich('claims.subtitle', { term: <Term name="BSI" /> })}
      >
        <StockFocus />
        {sessions}
        <ViewBoundary view={view} label={t('claims.the-brains-state')}>
          {(state) => (
            <>
              <DiagnosticsList diagnostics={state.diagnostics} />
              {state.stale && (
                <Notice tone="warn" title={t('claims.stale-data')}>
                  {t('claims.database-stale')}
                </Notice>
              )}
              <StateSummary state={state} />
              <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
                <div className="grid grid-cols-1 gap-4 xl:col-span-2">
                  <ClaimsTimeline state={state} />
                  <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
                    <Locks locks={state.locks} />
                    <Signals signals={state.signals} />
                  </div>
                </div>
                <div className="grid grid-cols-1 gap-4">
                  <Waits />
                  {state.liveStates.length > 0 && <LiveStates liveStates={state.liveStates} />}
                  {(expectsNow || state.now.path) && (
                    <Note
                      title={t('claims.now')}
                      file="now.md"
                      purpose={t('claims.now-purpose')}
                      note={state.now}
                    />
                  )}
                  <FocusNote note={state.focus} />
                </div>
              </div>
            </>
          )}
        </ViewBoundary>
      </Page>
    </StateTabs>
  );
}
