import { HealthPanel } from '@/components/health/health-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.health') };

export default function HealthPage() {
  return <HealthPanel />;
}
