import { DistillationPanel } from '@/components/distillation/distillation-panel';

export const metadata = { title: 'Distillation' };

export default function DistillationPage() {
  return <DistillationPanel />;
}
