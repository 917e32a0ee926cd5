import { SessionsPanel } from '@/components/sessions/sessions-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.session-builder') };

export default function SessionsPage() {
  return <SessionsPanel />;
}
