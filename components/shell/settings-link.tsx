import { Settings } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { hasSettings } from '@/components/ui/in-settings';
import type { Overview } from '@/lib/contract/views/overview';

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
      className={buttonClass({ size: 'sm' })}
    >
      <Settings aria-hidden className="size-3.5" />
      Settings
    </AppLink>
  );
}
