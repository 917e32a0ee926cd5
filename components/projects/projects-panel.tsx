'use client';

import dynamic from 'next/dynamic';
import { useQueryParam } from '@/lib/client/use-query-param';
import { loadCode } from '@/lib/client/when-reachable';
import { ProjectList } from './project-list';
import { ProjectPage } from './project-page';

const NewProject = dynamic(() => loadCode(() => import('./new-project')), { ssr: false });

export function ProjectsPanel() {
  const [project] = useQueryParam('project');
  const [creating, setCreating] = useQueryParam('new');
  const create = () => setCreating('1');
  return (
    <>
      {project ? (
        <ProjectPage key={project} id={project} onCreateNote={create} />
      ) : (
        <ProjectList onCreate={create} />
      )}
      {creating && <NewProject initialId={project} onClose={() => setCreating(null)} />}
    </>
  );
}
