import { StatePanel } from '@/components/claims/state-panel';

export const metadata = { title: 'Brain State' };

export default function StatePage() {
  return <StatePanel />;
}
