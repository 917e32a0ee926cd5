import { AmbientPanel } from '@/components/workflows/ambient-panel';

export const metadata = { title: 'Ambient Board' };

export default function AmbientPage() {
  return <AmbientPanel />;
}
