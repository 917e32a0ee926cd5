import { t } from '@/lib/client/words';

export const metadata = { title: t('page.health') };
export { HealthPanel as default } from '@/components/health/health-panel';
