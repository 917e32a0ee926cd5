import { MOST_NOTICES, pageLink, type Notice } from '@/lib/access/notice';
import { awaitedProposals, proposalWords } from '@/lib/access/records/seen-proposals';
import type { Reader } from '@/lib/access/viewer';
import { HOUR } from '@/lib/base/time';
import { say } from '@/lib/contract/message';
import { SCRIBE } from './scribe';

const EXPIRY_WARNING = 12 * HOUR;

export function proposalNotices(reader: Reader): Notice[] {
  return awaitedProposals(reader)
    .filter(({ decidable }) => decidable)
    .slice(0, MOST_NOTICES)
    .map(({ id, by, pattern: english, createdAt, expiresAt }) => {
      const expiring = reader.brain.isPast(expiresAt - EXPIRY_WARNING);
      const pattern = proposalWords(reader.brain, id, english);
      const [kind, text, label] = expiring
        ? ([
            'proposal_expiring',
            say('learning.expires-soon', { pattern }),
            say('learning.proposals-expire-soon'),
          ] as const)
        : by === SCRIBE
          ? ([
              'pattern',
              say('learning.pattern', { pattern }),
              say('learning.patterns-were-noticed'),
            ] as const)
          : ([
              'proposal',
              say('learning.proposal-notice', { pattern }),
              say('learning.new-proposals'),
            ] as const);
      return {
        id: `${kind}:${id}`,
        kind,
        text,
        link: pageLink('/proposals', 'proposal', id),
        awaits: true,
        time: expiring ? Math.max(createdAt, expiresAt - EXPIRY_WARNING) : createdAt,
        burst: { label, link: '/proposals' },
      };
    });
}
