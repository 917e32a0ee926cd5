import { TodayPanel } from '@/components/journal/today-panel';

export const metadata = { title: 'Today' };

export default function TodayPage() {
  return <TodayPanel />;
}
