import { HealthPanel } from '@/components/health/health-panel';

export const metadata = { title: 'Health' };

export default function HealthPage() {
  return <HealthPanel />;
}
