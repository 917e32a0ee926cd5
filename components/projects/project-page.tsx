import { ArrowLeft, FilePlus, FileText, Play, Wrench } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { DialogButton } from '@/components/ui/dialog-button';
import { hasSettings } from '@/components/ui/in-settings';
import { lazyDialog, lazyPart } from '@/components/ui/lazy';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { noteHref } from '@/lib/client/hrefs';
import { openNewForm } from '@/lib/client/location';
import { usePagedView } from '@/lib/client/use-offset';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { Words } from './words';

const ProjectBody = lazyPart(() => import('./project-body'));
const RulesDialog = lazyDialog(() => import('@/components/settings/rules-dialog'));
const RunHere = lazyDialog(() => import('./run-here'));

export function ProjectPage({ id }: { id: string }) {
  const view = usePagedView('projects/{id}', { id });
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
            <Button icon={FilePlus} disabled={!canWrite} onClick={openNewForm}>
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
            <DialogButton
              icon={Play}
              disabled={!canWrite}
              dialog={(close) => <RunHere project={project.id} onClose={close} />}
            >
              {t('projects.start-run')}
            </DialogButton>
          )}
        </>
      }
    >
      <ViewBoundary view={view} label={t('projects.this-project')}>
        {(data) => <ProjectBody project={data} />}
      </ViewBoundary>
    </Page>
  );
}
