import { DistillationPanel } from '@/components/distillation/distillation-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.distillation') };

export default function DistillationPage() {
  return <DistillationPanel />;
}
