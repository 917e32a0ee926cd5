import { SessionsPanel } from '@/components/sessions/sessions-panel';

export const metadata = { title: 'Session Builder' };

export default function SessionsPage() {
  return <SessionsPanel />;
}
