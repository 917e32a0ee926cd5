import { t } from '@/lib/client/words';

export const metadata = { title: t('page.distillation') };
export { DistillationPanel as default } from '@/components/distillation/distillation-panel';
