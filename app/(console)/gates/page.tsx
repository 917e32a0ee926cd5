import { GatesPanel } from '@/components/gates/gates-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.feature-gates') };

export default function GatesPage() {
  return <GatesPanel />;
}
