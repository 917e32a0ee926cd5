import { Settings } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import type { Overview } from '@/lib/contract/views/overview';

/** "View as fork" has a fork's principal, so it is left out too. */
export const hasSettings = (overview: Overview | undefined) =>
  overview?.principal === 'owner' && !overview.readOnly;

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
