import { LookBadge } from '@/components/ui/badge';
import type { Look } from '@/components/ui/tone';
import type { ClaimView } from '@/lib/contract/views/claims';

const looks = new Map<string, Look>([
  ['open', { label: 'Open', tone: 'ok' }],
  ['waiting_human', { label: 'Needs a human', tone: 'accent' }],
  ['paused', { label: 'Paused', tone: 'info' }],
  ['stale', { label: 'Stale', tone: 'warn' }],
  ['closed', { label: 'Closed', tone: 'neutral' }],
  ['failed', { label: 'Failed', tone: 'danger' }],
]);

type Standing = Pick<ClaimView, 'status' | 'stale' | 'active' | 'recorded'>;

export function claimLook({ status, stale, recorded }: Standing): Look {
  if (status === 'open' && !stale && recorded?.blocked) return { label: 'Blocked', tone: 'danger' };

  return looks.get(stale ? 'stale' : status) ?? { label: status, tone: 'neutral' };
}

export function ClaimStatus({ claim }: { claim: Standing }) {
  return <LookBadge look={claimLook(claim)} dot={claim.active} />;
}
