import { MOST_NOTICES, pageLink, type OpenDecision } from '@/lib/access/notice';
import { awaitedProposals } from '@/lib/access/records/seen-proposals';
import type { Reader } from '@/lib/access/viewer';
import { HOUR } from '@/lib/base/time';
import { say, type Text } from '@/lib/contract/message';
import { SCRIBE } from './scribe';

const EXPIRY_WARNING = 12 * HOUR;

export function proposalsToDecide(reader: Reader): OpenDecision[] {
  return awaitedProposals(reader)
    .slice(0, MOST_NOTICES)
    .map(({ id, by, title: words, correctedRule, createdAt, expiresAt }) => {
      const expiring = reader.brain.isPast(expiresAt - EXPIRY_WARNING);
      const noticeOf = (pattern: Text) =>
        expiring
          ? (['proposal_expiring', say('learning.expires-soon', { pattern })] as const)
          : by === SCRIBE
            ? (['pattern', say('learning.pattern', { pattern })] as const)
            : (['proposal', say('learning.proposal-notice', { pattern })] as const);
      const [kind, title] = noticeOf(
        (!reader.viewer.principal.viaTelegram && correctedRule) || words,
      );
      return {
        id: `${kind}:${id}`,
        kind,
        title,
        storedTitle: noticeOf(words)[1],
        subject: id,
        link: pageLink('/proposals', 'proposal', id),
        time: expiring ? Math.max(createdAt, expiresAt - EXPIRY_WARNING) : createdAt,
      };
    });
}
