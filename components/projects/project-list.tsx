import { FolderKanban, Plus } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Page } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useOffset } from '@/lib/client/use-offset';
import { useView } from '@/lib/client/use-view';
import { useCanWrite } from '@/lib/client/write';
import { ProjectCard } from './project-card';

export function ProjectList({ onCreate }: { onCreate(): void }) {
  const [offset, setOffset] = useOffset();
  const view = useView('projects', { offset }, { keepPrevious: true });
  const seesSessions = useView('overview').data?.liveSessions;
  const usage = useView('live', seesSessions ? { limit: 0 } : null).data?.usageBy.project;
  const canWrite = useCanWrite();
  const newProject = view.data?.canCreate && (
    <Button variant="primary" icon={Plus} disabled={!canWrite} onClick={onCreate}>
      New project
    </Button>
  );
  return (
    <Page
      title="Projects"
      description="What you are working on, and what is left to do."
      actions={view.data?.page.total !== 0 && newProject}
    >
      <ViewBoundary view={view} label="the projects">
        {({ projects, page }) => (
          <>
            {page.total === 0 && (
              <EmptyState icon={FolderKanban} title="No projects yet" action={newProject}>
                A project is a note in the brain’s projets/ folder. Its to-dos, sessions, runs and
                handoffs gather here.
              </EmptyState>
            )}
            <ul className="grid grid-cols-1 gap-4 md:grid-cols-2 xl:grid-cols-3">
              {projects.map((project) => (
                <ProjectCard
                  key={project.id}
                  project={project}
                  used={usage?.find(({ name }) => name === project.id)}
                />
              ))}
            </ul>
            <Pager page={page} onOffset={setOffset} labels={['Previous', 'Next']} />
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}
