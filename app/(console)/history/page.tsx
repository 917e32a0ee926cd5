import { HistoryPanel } from '@/components/history/history-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.history') };

export default function HistoryPage() {
  return <HistoryPanel />;
}
