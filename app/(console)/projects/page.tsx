import { ProjectsPanel } from '@/components/projects/projects-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.projects') };

export default function ProjectsPage() {
  return <ProjectsPanel />;
}
