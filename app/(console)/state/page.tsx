import { StatePanel } from '@/components/state/state-panel';

export const metadata = { title: 'Brain State' };

export default function StatePage() {
  return <StatePanel />;
}
