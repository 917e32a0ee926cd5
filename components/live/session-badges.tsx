import { Badge, LookBadge } from '@/components/ui/badge';
import { t } from '@/lib/client/words';
import type { LiveSession } from '@/lib/contract/views/live';
import { sessionLooks } from './wording';

/** What sets a session apart from the owner's real work with this brain. */
export function OriginBadge({ session: { example, inBrain } }: { session: LiveSession }) {
  if (example) return <Badge>{t('live.example')}</Badge>;
  return inBrain ? null : <Badge>{t('live.outside-the-brain')}</Badge>;
}

export function SessionBadges({ session }: { session: LiveSession }) {
  return (
    <>
      <LookBadge look={sessionLooks[session.status]} />
      {session.recorded?.blocked && session.status !== 'ended' && (
        <Badge tone="danger">{t('live.blocked')}</Badge>
      )}
      <OriginBadge session={session} />
    </>
  );
}
