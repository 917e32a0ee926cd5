import { LivePanel } from '@/components/live/live-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.live-sessions') };

export default function LivePage() {
  return <LivePanel />;
}
