import { LookBadge } from '@/components/ui/badge';
import type { Look } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { ClaimView } from '@/lib/contract/views/claims';

const looks = new Map<string, Look>([
  ['open', { label: t('claims.open'), tone: 'ok' }],
  ['waiting_human', { label: t('claims.needs-a-human'), tone: 'accent' }],
  ['paused', { label: t('claims.paused'), tone: 'info' }],
  ['stale', { label: t('claims.stale'), tone: 'warn' }],
  ['closed', { label: t('claims.closed'), tone: 'neutral' }],
  ['failed', { label: t('claims.failed'), tone: 'danger' }],
]);

type Standing = Pick<ClaimView, 'status' | 'stale' | 'active' | 'recorded' | 'blockedBy'>;

export function claimLook({ status, stale, recorded, blockedBy }: Standing): Look {
  if (status === 'open' && !stale && recorded?.blocked)
    return { label: t('claims.blocked'), tone: 'danger' };
  if (status === 'open' && !stale && blockedBy.length > 0)
    return { label: t('claims.held-up'), tone: 'danger' };
  return looks.get(stale ? 'stale' : status) ?? { label: status, tone: 'neutral' };
}

export function ClaimStatus({ claim }: { claim: Standing }) {
  return <LookBadge look={claimLook(claim)} dot={claim.active} />;
}
