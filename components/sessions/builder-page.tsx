import { ArrowLeft } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { FileEditor } from '@/components/write/file-editor';
import { useFileDraft } from '@/components/write/use-file-draft';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { SessionView } from '@/lib/contract/views/sessions';
import { Builder } from './builder';
import { DeletedSession } from './deleted-session';
import { ManifestMenu } from './manifest-menu';
import { builderHref, SimulationControls, useSimulation } from './simulation';
import { useSessionDrafts, useStoredDraft } from './use-stored-draft';

const labelOf = (name: string, draft: unknown) => (draft ? t('sessions.unsaved', { name }) : name);

/** The file that an edit goes to: the manifest, or the complement of a shipped one. */
function ManifestText({ session: { path, editPath, shipped } }: { session: SessionView }) {
  const simulate = useSimulation();
  if (!shipped) return <FileEditor path={path} lockedKey="L0" simulate={simulate} />;
  return (
    <>
      <Notice className="mb-3">
        {rich('sessions.complement-file-hint', { code: <Code />, editPath, path })}
      </Notice>
      <FileEditor path={editPath} initialText={'L1: []\n'} simulate={simulate} />
    </>
  );
}

export default function BuilderPage({ id }: { id: string }) {
  const simulation = useSimulation();
  const [tab, setTab] = useQueryParam('tab');
  const view = useView('sessions/{id}', { id, ...simulation }, { keepPrevious: true });
  const owner = useView('overview').data?.view === 'owner';
  const layersDraft = useStoredDraft(id);
  const tabs = [
    { value: 'layers', label: labelOf(t('sessions.layers'), layersDraft.draft) },
    {
      value: 'text',
      label: labelOf(t('sessions.text'), useFileDraft(view.data?.editPath ?? '').draft),
    },
  ] as const;
  const drafts = useSessionDrafts().filter((draft) => draft.id === id);
  const hasDraft = drafts.length > 0 || layersDraft.discarded !== undefined;
  return (
    <Page
      title={id}
      description={view.data?.description || view.data?.path}
      actions={
        <>
          <SimulationControls view={view.data} />
          <ButtonLink href={builderHref(null, simulation)} icon={ArrowLeft}>
            {t('sessions.all-sessions')}
          </ButtonLink>
          {view.data?.editable && !view.data.shipped && <ManifestMenu session={view.data} />}
        </>
      }
    >
      {view.error?.code === 'not_found' && hasDraft ? (
        <DeletedSession id={id} path={drafts.find(({ path }) => path)?.path} />
      ) : (
        <ViewBoundary view={view} label={t('sessions.this-manifest')}>
          {(session) =>
            owner ? (
              <Tabs
                label={t('sessions.editor')}
                tabs={tabs}
                value={tab === 'text' ? 'text' : 'layers'}
                onChange={(next) => setTab(next === 'text' ? next : null)}
                // The page scrolls, not the tab, so that the meter can stick to the top.
                className="-mt-2 *:[[role=tabpanel]]:overflow-visible *:[[role=tabpanel]]:px-0"
              >
                {tab === 'text' ? (
                  <ManifestText session={session} />
                ) : (
                  <Builder session={session} />
                )}
              </Tabs>
            ) : (
              <Builder session={session} />
            )
          }
        </ViewBoundary>
      )}
    </Page>
  );
}
