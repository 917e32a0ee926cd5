'use client';

import { Lock } from 'lucide-react';
import { InSettings } from '@/components/ui/in-settings';
import { Card } from '@/components/ui/card';

import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { language, rich, t } from '@/lib/client/words';
import { Jobs } from './jobs';
import { Notes } from './notes';
import { Settings } from './settings';

const PAGE_SIZE = 10;

const serviceNames: Record<string, string> = {
  '--ollama': 'Ollama',
  '--transcripts': t('distillation.service-transcripts'),
};

export function DistillationPanel() {
  const q = useQueryParam('q')[0] ?? '';
  const [offset] = useOffset();
  const view = useView('distillation', { q, offset, limit: PAGE_SIZE }, { keepPrevious: true });
  return (
    <Page title={t('distillation.distillation')} description={t('distillation.subtitle')}>
      <ViewBoundary view={view} label={t('distillation.view-label')}>
        {(distillation) =>
          distillation.locked ? (
            <Card>
              <EmptyState icon={Lock} title={t('distillation.distillation-is-locked')}>
                {distillation.locked}
              </EmptyState>
            </Card>
          ) : (
            <>
              {distillation.missing.length > 0 && <MissingFlags flags={distillation.missing} />}
              <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[22rem_minmax(0,1fr)]">
                <div className="grid grid-cols-1 gap-4">
                  <Settings distillation={distillation} />
                  <Jobs distillation={distillation} />
                </div>
                <Notes distillation={distillation} query={q} />
              </div>
            </>
          )
        }
      </ViewBoundary>
    </Page>
  );
}

function MissingFlags({ flags }: { flags: string[] }) {
  return (
    <Notice
      title={t('distillation.distillation-needs', {
        flags: new Intl.ListFormat(language).format(
          flags.map((flag) => serviceNames[flag] ?? flag),
        ),
      })}
    >
      {rich('distillation.opt-in-hint', { inSettings: <InSettings /> })}
    </Notice>
  );
}
