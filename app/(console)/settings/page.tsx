import { t } from '@/lib/client/words';

export const metadata = { title: t('page.settings') };
export { SettingsPanel as default } from '@/components/settings/settings-panel';
