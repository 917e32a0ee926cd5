import { t } from '@/lib/client/words';

export const metadata = { title: t('page.brain-state') };
export { default } from '@/components/live/brain-state';
