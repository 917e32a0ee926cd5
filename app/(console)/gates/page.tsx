import { GatesPanel } from '@/components/gates/gates-panel';

export const metadata = { title: 'Feature Gates' };

export default function GatesPage() {
  return <GatesPanel />;
}
