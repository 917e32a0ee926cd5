import { HistoryPanel } from '@/components/history/history-panel';

export const metadata = { title: 'History' };

export default function HistoryPage() {
  return <HistoryPanel />;
}
