import { formatPercent } from '@/components/ui/figures';
import { locale, t } from '@/lib/client/words';
import type { Recorded } from '@/lib/contract/views/claims';

/** Why a session is blocked, in a few words, if it is. */
export function blockedReason(recorded: Recorded | undefined): string | undefined {
  if (!recorded?.blocked) return undefined;
  const { said, failures } = recorded;

  if (said?.status !== 'blocked') return t('claims.stopped-by-failures', { failures });
  return said.needs ? t('claims.needs', { needs: said.needs }) : t('claims.reports-blocked');
}

/** What the brain holds on a session, as names and values. What it does not hold is left out. */
export function recordedFacts(recorded: Recorded | undefined): Record<string, string> {
  if (!recorded) return {};
  const { said, failures, tokens, contextPeakPercent: peak, commits, agents } = recorded;
  const facts = {
    [t('claims.doing')]: said?.doing,
    [t('claims.needs-label')]: said?.needs,
    [t('claims.blocks-label')]: said?.blocking.join(', '),
    [t('claims.failures')]: failures > 0 && t('claims.in-a-row', { failures }),
    [t('claims.loaded')]: agents.join(', '),
    [t('claims.tokens')]: tokens?.toLocaleString(locale),
    [t('claims.context')]: peak !== null && t('claims.at-its-peak', { peak: formatPercent(peak) }),
    [t('claims.commits')]: commits?.toString(),
  };
  return Object.fromEntries(
    Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}
