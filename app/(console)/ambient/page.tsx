import { AmbientPanel } from '@/components/ambient/ambient-panel';

export const metadata = { title: 'Ambient Board' };

export default function AmbientPage() {
  return <AmbientPanel />;
}
