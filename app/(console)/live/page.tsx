import { t } from '@/lib/client/words';

export const metadata = { title: t('page.brain-state') };
export { LivePanel as default } from '@/components/live/live-panel';
