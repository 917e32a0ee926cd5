import { t } from '@/lib/client/words';

export const metadata = { title: t('page.ambient-board') };
export { AmbientPanel as default } from '@/components/workflows/ambient-panel';
