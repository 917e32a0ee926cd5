'use client';

import { lazyDialog } from '@/components/ui/lazy';
import { useQueryParam } from '@/lib/client/use-query-param';
import { ProjectList } from './project-list';
import { ProjectPage } from './project-page';

const NewProject = lazyDialog(() => import('./new-project'));

export function ProjectsPanel() {
  const [project] = useQueryParam('project');
  const [creating, setCreating] = useQueryParam('new');
  return (
    <>
      {project ? <ProjectPage key={project} id={project} /> : <ProjectList />}
      {creating && <NewProject initialId={project} onClose={() => setCreating(null)} />}
    </>
  );
}
