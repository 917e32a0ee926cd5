import { t } from '@/lib/client/words';

export const metadata = { title: t('page.today') };
export { TodayPanel as default } from '@/components/journal/today-panel';
