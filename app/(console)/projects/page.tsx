import { t } from '@/lib/client/words';

export const metadata = { title: t('page.projects') };
export { ProjectsPanel as default } from '@/components/projects/projects-panel';
