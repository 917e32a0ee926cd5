import { ProjectsPanel } from '@/components/projects/projects-panel';

export const metadata = { title: 'Projects' };

export default function ProjectsPage() {
  return <ProjectsPanel />;
}
