'use client';

import { Lock } from 'lucide-react';
import { EmptyState } from '@/components/ui/empty-state';
import { InSettings } from '@/components/ui/in-settings';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { usePagedView } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { language, rich, t } from '@/lib/client/words';
import { Jobs } from './jobs';
import { Notes } from './notes';
import { Settings } from './settings';

const serviceNames: Record<string, string> = {
  '--ollama': 'Ollama',
  '--transcripts': t('distillation.service-transcripts'),
};

export function DistillationPanel() {
  const q = useQueryParam('q')[0] ?? '';
  const view = usePagedView('distillation', { q, limit: 10 });
  return (
    <Page title={t('distillation.distillation')} description={t('distillation.subtitle')}>
      <ViewBoundary view={view} label={t('distillation.view-label')}>
        {(distillation) =>
          distillation.locked ? (
            <EmptyState framed icon={Lock} title={t('distillation.distillation-is-locked')}>
              {distillation.locked}
            </EmptyState>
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
