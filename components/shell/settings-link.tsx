import { Settings } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { hasSettings } from '@/components/ui/in-settings';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { toolClass } from './tool-class';

export function SettingsLink({
  overview,
  onNavigate,
}: {
  overview?: Overview;
  onNavigate?(): void;
}) {
  if (!hasSettings(overview)) return null;
  return (
    <AppLink
      href="/settings"
      prefetch={false}
      onClick={onNavigate}
      title={t('shell.settings')}
      className={toolClass}
    >
      <Settings aria-hidden className="size-3.5" />
      <span className="lg:sr-only">{t('shell.settings')}</span>
    </AppLink>
  );
}
