import { hasSettings } from '@/components/shell/settings-link';
import { AppLink } from '@/components/ui/app-link';
import { useView } from '@/lib/client/use-view';

/** The word Settings in a sentence: a link for whoever can open the page. */
export function InSettings() {
  if (!hasSettings(useView('overview').data)) return 'the owner’s Settings';
  return (
    <AppLink href="/settings" prefetch={false} className="text-accent underline">
      Settings
    </AppLink>
  );
}
