import { Badge, LookBadge } from '@/components/ui/badge';
import type { LiveSession } from '@/lib/contract/views/live';
import { sessionLooks } from './wording';

/** What sets a session apart from the owner's real work with this brain. */
export function OriginBadge({ session: { example, inBrain } }: { session: LiveSession }) {
  if (example) return <Badge>Example</Badge>;
  return inBrain ? null : <Badge>Outside the brain</Badge>;
}

export function SessionBadges({ session }: { session: LiveSession }) {
  return (
    <>
      <LookBadge look={sessionLooks[session.status]} />
      {session.recorded?.blocked && session.status !== 'ended' && (
        <Badge tone="danger">Blocked</Badge>
      )}
      <OriginBadge session={session} />
    </>
  );
}
