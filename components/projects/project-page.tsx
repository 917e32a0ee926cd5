import { ArrowLeft, FilePlus, FileText, Play, Wrench } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useState } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Button, buttonClass } from '@/components/ui/button';
import { hasSettings } from '@/components/ui/in-settings';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useOffset } from '@/lib/client/use-offset';
import { useView } from '@/lib/client/use-view';
import { loadCode } from '@/lib/client/when-reachable';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { noteHref } from './links';
import { Words } from './words';

const ProjectBody = dynamic(() => loadCode(() => import('./project-body')), { ssr: false });
const RulesDialog = lazyDialog(() => import('@/components/settings/rules-dialog'));
const RunHere = lazyDialog(() => import('./run-here'));

export function ProjectPage({ id, onCreateNote }: { id: string; onCreateNote(): void }) {
  const [offset, setOffset] = useOffset();
  const view = useView('projects/{id}', { id, offset }, { keepPrevious: true });
  const [running, setRunning] = useState(false);
  const [showsRules, setShowsRules] = useState(false);
  const isHost = hasSettings(useView('overview').data);
  const canWrite = useCanWrite();
  const project = view.data;
  return (
    <Page
      title={project?.title ?? id}
      description={project?.summary && <Words text={project.summary} from={project.path} />}
      actions={
        <>
          <AppLink href="/projects" className={buttonClass({ variant: 'ghost' })}>
            <ArrowLeft aria-hidden className="size-3.5" />
            {t('projects.all-projects')}
          </AppLink>
          {project?.path && (
            <AppLink href={noteHref(project.path)} className={buttonClass()}>
              <FileText aria-hidden className="size-3.5" />
              {t('projects.open-the-note')}
            </AppLink>
          )}
          {project && !project.path && (
            <Button icon={FilePlus} disabled={!canWrite} onClick={onCreateNote}>
              {t('projects.create-its-note')}
            </Button>
          )}
          {project && isHost && (
            <Button icon={Wrench} onClick={() => setShowsRules(true)}>
              {t('rules.open')}
            </Button>
          )}
          {project && (
            <Button icon={Play} disabled={!canWrite} onClick={() => setRunning(true)}>
              {t('projects.start-run')}
            </Button>
          )}
        </>
      }
    >
      <ViewBoundary view={view} label={t('projects.this-project')}>
        {(data) => <ProjectBody project={data} onOffset={setOffset} />}
      </ViewBoundary>
      {showsRules && project && (
        <RulesDialog project={project.id} onClose={() => setShowsRules(false)} />
      )}
      {running && project && (
        <RunHere
          project={project.id}
          onCreateNote={() => {
            setRunning(false);
            onCreateNote();
          }}
          onClose={() => setRunning(false)}
        />
      )}
    </Page>
  );
}
