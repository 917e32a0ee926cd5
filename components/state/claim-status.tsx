import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { ClaimView } from '@/lib/contract/views/state';

const looks = new Map<string, { label: string; tone: Tone }>([
  ['open', { label: 'Open', tone: 'ok' }],
  ['waiting_human', { label: 'Needs a human', tone: 'accent' }],
  ['paused', { label: 'Paused', tone: 'info' }],
  ['stale', { label: 'Stale', tone: 'warn' }],
  ['closed', { label: 'Closed', tone: 'neutral' }],
  ['failed', { label: 'Failed', tone: 'danger' }],
]);

export function claimLook({ status, stale }: ClaimView): { label: string; tone: Tone } {
  return looks.get(stale ? 'stale' : status) ?? { label: status, tone: 'neutral' };
}

export function ClaimStatus({ claim }: { claim: ClaimView }) {
  const { label, tone } = claimLook(claim);
  return (
    <Badge tone={tone} dot={claim.active}>
      {label}
    </Badge>
  );
}
