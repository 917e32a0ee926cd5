import { AmbientPanel } from '@/components/workflows/ambient-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.ambient-board') };

export default function AmbientPage() {
  return <AmbientPanel />;
}
