import { MOST_NOTICES, pageLink, type Notice } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { HOUR } from '@/lib/base/text/time';
import { SCRIBE } from './scribe';
import { awaitedProposals } from './visibility';

const EXPIRY_WARNING = 12 * HOUR;

export function proposalNotices(reader: Reader): Notice[] {
  return awaitedProposals(reader)
    .filter(({ decidable }) => decidable)
    .slice(0, MOST_NOTICES)
    .map(({ id, by, pattern, createdAt, expiresAt }) => {
      const expiring = reader.brain.isPast(expiresAt - EXPIRY_WARNING);
      const [kind, lead, label] = expiring
        ? (['proposal_expiring', 'Expires soon', 'proposals expire soon'] as const)
        : by === SCRIBE
          ? (['pattern', 'Pattern', 'patterns were noticed'] as const)
          : (['proposal', 'Proposal', 'new proposals'] as const);
      return {
        id: `${kind}:${id}`,
        kind,
        text: `${lead}: ${pattern}`,
        link: pageLink('/proposals', 'proposal', id),
        awaits: true,
        time: expiring ? Math.max(createdAt, expiresAt - EXPIRY_WARNING) : createdAt,
        burst: { label, link: '/proposals' },
      };
    });
}
