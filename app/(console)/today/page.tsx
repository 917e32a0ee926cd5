import { TodayPanel } from '@/components/journal/today-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.today') };

export default function TodayPage() {
  return <TodayPanel />;
}
