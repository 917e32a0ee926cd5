import { LivePanel } from '@/components/live/live-panel';

export const metadata = { title: 'Live Sessions' };

export default function LivePage() {
  return <LivePanel />;
}
