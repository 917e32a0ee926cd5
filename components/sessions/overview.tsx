import { Layers, Plus } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { ListSection } from '@/components/ui/list-section';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { Term } from '@/components/ui/term';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { WriteButton } from '@/components/write/write-button';
import { openNewForm } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { Sessions } from '@/lib/contract/views/sessions';
import { LayerSwatch } from './footprint-bar';
import { LazyNameDialog } from './lazy-name-dialog';
import { ManifestRow } from './manifest-row';
import { builderHref, SimulationControls, useSimulation } from './simulation';
import { useSessionDrafts } from './use-stored-draft';

function Legend({ sessions }: Pick<Sessions, 'sessions'>) {
  const hasTiers = sessions.some(({ layers }) =>
    Object.entries(layers).some(([layer, tokens]) => layer.startsWith('L1_') && tokens > 0),
  );
  return (
    <>
      <LayerSwatch layer="L0" /> <Term name="L0" />
      <LayerSwatch layer="L1" /> <Term name="L1" />
      {hasTiers && (
        <>
          <LayerSwatch layer="L1_tier" /> <Term name="tier">{t('sessions.tier-layers')}</Term>
        </>
      )}
      <LayerSwatch layer="L2" /> <Term name="L2" />
      <span aria-hidden className="h-3 w-0.5 rounded bg-warn" /> {t('sessions.threshold')}
    </>
  );
}

function ManifestList({ view }: { view: Sessions }) {
  const { sessions, contextWindow } = view;
  if (sessions.length === 0) {
    return (
      <EmptyState icon={Layers} title={t('sessions.no-manifests-yet')}>
        {rich('sessions.empty-hint', { code: <Code /> })}
        {view.editable && ` ${t('sessions.first-session-hint')}`}
      </EmptyState>
    );
  }
  const largest = Math.max(1, ...sessions.map(({ total }) => total.tokens));
  const highest = Math.max(...sessions.map(({ threshold }) => threshold.percent));
  // One generous threshold must not shrink every bar to a sliver.
  const reach = Math.min((highest / 100) * contextWindow, largest * 3);
  const scale = Math.max(largest, reach) * 1.05;
  return (
    <ListSection
      title={t('sessions.manifests')}
      count={sessions.length}
      actions={<Legend sessions={sessions} />}
    >
      {sessions.map((session) => (
        <ManifestRow key={session.id} session={session} view={view} scale={scale} />
      ))}
    </ListSection>
  );
}

function DraftsOfDeleted({ sessions }: Pick<Sessions, 'sessions'>) {
  const simulation = useSimulation();
  const drafted = new Set(useSessionDrafts().map(({ id }) => id));
  for (const { id } of sessions) drafted.delete(id);
  return [...drafted].map((id) => (
    <Notice
      key={id}
      tone="warn"
      action={
        <ButtonLink href={builderHref(id, simulation)}>{t('sessions.open-draft')}</ButtonLink>
      }
    >
      {t('sessions.deleted-title', { id })}
    </Notice>
  ));
}

export function Overview() {
  const view = useView('sessions', useSimulation(), { keepPrevious: true });
  const [creating, setCreating] = useQueryParam('new');
  return (
    <Page
      title={t('sessions.session-builder')}
      description={rich('sessions.subtitle', {
        manifest: <Term name="manifest" />,
        footprint: <Term name="footprint" />,
      })}
      actions={
        <>
          <SimulationControls view={view.data} />
          {view.data?.editable && (
            <WriteButton variant="primary" icon={Plus} onClick={openNewForm}>
              {t('sessions.new-session')}
            </WriteButton>
          )}
        </>
      }
    >
      {view.data && <DraftsOfDeleted sessions={view.data.sessions} />}
      <ViewBoundary view={view} label={t('sessions.the-manifests')}>
        {(sessions) => <ManifestList view={sessions} />}
      </ViewBoundary>
      {creating && view.data?.editable && (
        <LazyNameDialog verb="create" onClose={() => setCreating(null)} />
      )}
    </Page>
  );
}
