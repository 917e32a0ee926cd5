import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';
import { InlineLink } from './app-link';

/** "View as fork" has a fork's principal, so it is left out too. */
export const hasSettings = (overview: Overview | undefined) =>
  overview?.principal === 'owner' && !overview.readOnly;

/** The word Settings in a sentence: a link for whoever can open the page. */
export function InSettings() {
  if (!hasSettings(useView('overview').data)) return t('ui.the-owners-settings');
  return (
    <InlineLink href="/settings" prefetch={false}>
      {t('ui.settings')}
    </InlineLink>
  );
}
