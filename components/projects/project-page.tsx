import { ArrowLeft, FilePlus, FileText, Play, Wrench } from 'lucide-react';
import { useState } from 'react';
import { ButtonLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { DialogButton } from '@/components/ui/dialog-button';
import { hasSettings } from '@/components/ui/in-settings';
import { lazyDialog, lazyPart } from '@/components/ui/lazy';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { noteHref } from '@/lib/client/hrefs';
import { useOffset } from '@/lib/client/use-offset';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { Words } from './words';

const ProjectBody = lazyPart(() => import('./project-body'));
const RulesDialog = lazyDialog(() => import('@/components/settings/rules-dialog'));
const RunHere = lazyDialog(() => import('./run-here'));

export function ProjectPage({ id, onCreateNote }: { id: string; onCreateNote(): void }) {
  const [offset, setOffset] = useOffset();
  const view = useView('projects/{id}', { id, offset }, { keepPrevious: true });
  const [running, setRunning] = useState(false);
  const isHost = hasSettings(useView('overview').data);
  const canWrite = useCanWrite();
  const project = view.data;
  return (
    <Page
      title={project?.title ?? id}
      description={project?.summary && <Words text={project.summary} from={project.path} />}
      actions={
        <>
          <ButtonLink href="/projects" variant="ghost" icon={ArrowLeft}>
            {t('projects.all-projects')}
          </ButtonLink>
          {project?.path && (
            <ButtonLink href={noteHref(project.path)} icon={FileText}>
              {t('projects.open-the-note')}
            </ButtonLink>
          )}
          {project && !project.path && (
            <Button icon={FilePlus} disabled={!canWrite} onClick={onCreateNote}>
              {t('projects.create-its-note')}
            </Button>
          )}
          {project && isHost && (
            <DialogButton
              icon={Wrench}
              dialog={(close) => <RulesDialog project={project.id} onClose={close} />}
            >
              {t('rules.open')}
            </DialogButton>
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
