import {
  MOST_NOTICES,
  NEWS_LIFETIME,
  pageLink,
  type Notice,
  type OpenDecision,
} from '@/lib/access/notice';
import { awaitedProposals } from '@/lib/access/records/seen-proposals';
import { endedTrials, seenTrialSummary } from '@/lib/access/records/seen-trials';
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

/** A cancelled trial is no news to the person who cancelled it. */
export function trialNotices(reader: Reader): Notice[] {
  return endedTrials(reader, MOST_NOTICES).flatMap(({ id, proposal, endedAt, title }) => {
    if (reader.brain.isPast(endedAt + NEWS_LIFETIME)) return [];
    const verdict = seenTrialSummary(reader, proposal)?.verdict;
    if (!verdict) return [];
    return {
      id: `trial:${id}`,
      kind: 'trial',
      text: say('trial-page.notice', { verdict, title }),
      link: `${pageLink('/proposals', 'proposal', proposal)}&trial=1`,
      time: endedAt,
    };
  });
}
