import { t } from '@/lib/client/words';

export const metadata = { title: t('page.history') };
export { HistoryPanel as default } from '@/components/history/history-panel';
