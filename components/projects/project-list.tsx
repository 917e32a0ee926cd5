import { FolderKanban, Plus } from 'lucide-react';
import { EmptyState } from '@/components/ui/empty-state';
import { Page } from '@/components/ui/page';
import { Pager, PREVIOUS_NEXT } from '@/components/ui/pager';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { WriteButton } from '@/components/write/write-button';
import { openNewForm } from '@/lib/client/location';
import { usePagedView } from '@/lib/client/use-offset';
import { useTopFirst } from '@/lib/client/use-top-first';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { ProjectCard } from './project-card';

export function ProjectList() {
  const view = usePagedView('projects', { limit: 24 });
  const seesSessions = useView('overview').data?.liveSessions;
  const usage = useView('live', seesSessions ? { limit: 0 } : null).data?.usageBy.project;
  const topFirst = useTopFirst(9);
  const newProject = view.data?.canCreate && (
    <WriteButton variant="primary" icon={Plus} onClick={openNewForm}>
      {t('projects.new-project')}
    </WriteButton>
  );
  return (
    <Page
      title={t('projects.projects')}
      description={t('projects.subtitle')}
      actions={view.data?.page.total !== 0 && newProject}
    >
      <ViewBoundary view={view} label={t('projects.the-projects')}>
        {({ projects, page }) => (
          <>
            {page.total === 0 && (
              <EmptyState
                icon={FolderKanban}
                title={t('projects.no-projects-yet')}
                action={newProject}
              >
                {t('projects.empty-hint')}
              </EmptyState>
            )}
            <ul className="grid grid-cols-1 gap-4 md:grid-cols-2 xl:grid-cols-3">
              {topFirst(projects).map((project) => (
                <ProjectCard
                  key={project.id}
                  project={project}
                  used={usage?.find(({ name }) => name === project.id)}
                />
              ))}
            </ul>
            <Pager page={page} labels={PREVIOUS_NEXT} />
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}
