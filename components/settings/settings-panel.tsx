'use client';

import { Lock } from 'lucide-react';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { EmptyState } from '@/components/ui/empty-state';
import { hasSettings } from '@/components/ui/in-settings';
import { lazyPart } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { KeptFoldersSection } from './kept-folders-section';
import { Links } from './links';
import { OllamaForm } from './ollama-form';
import { ProjectsForm } from './projects-form';
import { TelegramForm } from './telegram-form';
import { TranscriptsForm } from './transcripts-form';
import { WorkerForm } from './worker-form';

const OversightEditor = lazyPart(() => import('@/components/oversight/oversight-editor'));

const COLUMN = 'grid grid-cols-1 gap-4';

export function SettingsPanel() {
  const overview = useView('overview').data;
  const allowed = hasSettings(overview);
  const view = useView('settings', allowed ? {} : null);
  if (overview && !allowed) {
    return (
      <Page title={t('settings.settings')}>
        <EmptyState icon={Lock} title={t('settings.settings-are-private')}>
          {t('settings.host-only-hint')}
        </EmptyState>
      </Page>
    );
  }
  return (
    <Page title={t('settings.settings')} description={t('settings.subtitle')}>
      <ViewBoundary view={view} label={t('settings.the-settings')}>
        {({ setup, ...settings }) => (
          <>
            <DiagnosticsList diagnostics={settings.diagnostics} />
            <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-2">
              {setup ? (
                <div className={COLUMN}>
                  <WorkerForm worker={setup.worker} />
                  <ProjectsForm projects={settings.projects} />
                  <KeptFoldersSection />
                  <TranscriptsForm {...settings} />
                  <OllamaForm {...setup} />
                </div>
              ) : (
                <Notice>{t('settings.remote-engine')}</Notice>
              )}
              <div className={COLUMN}>
                {setup && <TelegramForm telegram={setup.telegram} />}
                <Links />
                <Section title={t('settings.approvals')}>
                  <OversightEditor />
                </Section>
              </div>
            </div>
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}
