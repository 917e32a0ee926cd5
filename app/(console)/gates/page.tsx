import { t } from '@/lib/client/words';

export const metadata = { title: t('page.feature-gates') };
export { GatesPanel as default } from '@/components/gates/gates-panel';
