import { t } from '@/lib/client/words';

export const metadata = { title: t('page.session-builder') };
export { SessionsPanel as default } from '@/components/sessions/sessions-panel';
