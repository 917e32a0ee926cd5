import { SettingsPanel } from '@/components/settings/settings-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.settings') };

export default function SettingsPage() {
  return <SettingsPanel />;
}
