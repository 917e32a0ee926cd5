'use client';

import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { ListSection } from '@/components/ui/list-section';
import { Page } from '@/components/ui/page';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { usePagedView } from '@/lib/client/use-offset';
import { rich, t } from '@/lib/client/words';
import { CycleChart } from './cycle-chart';
import { CycleRow } from './cycle-row';
import { Milestones } from './milestones';
import { NoCycles } from './no-cycles';

export function BactPanel() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const view = usePagedView('bact', { limit: 25, timeZone });
  return (
    <Page title="BACT" description={rich('learning.bact-subtitle', { term: <Term name="BACT" /> })}>
      <ViewBoundary view={view} label={t('learning.your-bact')}>
        {(bact) => (
          <>
            <DiagnosticsList diagnostics={bact.diagnostics} />
            {bact.page.total === 0 ? (
              <NoCycles />
            ) : (
              <>
                <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
                  <CycleChart days={bact.days} />
                  <Milestones bact={bact} />
                </div>
                <ListSection title={t('learning.applied-changes')} page={bact.page}>
                  {bact.entries.map((entry, index) => (
                    <CycleRow
                      key={entry.change ?? index}
                      entry={entry}
                      showsEvidence={bact.showsEvidence}
                    />
                  ))}
                </ListSection>
              </>
            )}
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}
