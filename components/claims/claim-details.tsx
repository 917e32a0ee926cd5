import { RelativeTime } from '@/components/ui/relative-time';
import type { ClaimView } from '@/lib/contract/views/claims';
import { ClaimScope } from './claim-scope';
import { recordedFacts } from './recorded';

export default function ClaimDetails({ claim }: { claim: ClaimView }) {
  const time = (value: string | null) => value && <RelativeTime time={value} />;
  const facts = {
    Id: <span className="font-mono">{claim.id}</span>,
    Story: claim.story,
    Scope: <ClaimScope claim={claim} />,
    Type: claim.kind,
    Agent: claim.agent,
    Project: claim.project,
    Parent: claim.parent,
    Overlaps: claim.overlaps.join(', '),
    'Waits for': claim.blockedBy.join(', '),
    ...recordedFacts(claim.recorded),
    Opened: time(claim.openedAt),
    Closed: time(claim.closedAt),
    Expiry: (claim.active || claim.stale) && time(claim.expiresAt),
    'Stored in': claim.source === 'database' ? 'the database' : 'claims/',
  };
  return (
    <dl className="grid grid-cols-[5rem_1fr] gap-x-3 gap-y-1.5 border-t bg-canvas px-4 py-3 text-xs">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="min-w-0 wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
