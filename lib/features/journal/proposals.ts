import { pageLink } from '@/lib/access/notice';
import { seenProposals } from '@/lib/access/records/seen-proposals';
import type { Reader } from '@/lib/access/viewer';
import { isMeasured } from '@/lib/brain/proposals/proposal';
import { say } from '@/lib/contract/message';
import { isWithin, projectOfPaths, type Entry, type Span } from './entry';

export function proposalEntries(reader: Reader, span: Span): Entry[] {
  const decided = {
    where: 'decidedAt >= ? AND decidedAt < ?',
    values: [span.from, Math.min(span.to, Number.MAX_SAFE_INTEGER)],
    order: 'decidedAt DESC, id',
  };
  return [...seenProposals(reader, decided)].flatMap(
    ({ id, status, title: pattern, target, decision }): Entry[] => {
      const decidedAt = decision?.at;
      if (!isWithin(span, decidedAt)) return [];
      return [
        {
          id: `decision:${id}`,
          kind: 'decision',
          at: decidedAt,
          text:
            status === 'rejected'
              ? say('journal.rejected-the-proposal', { pattern })
              : say('journal.approved-the-proposal', { pattern }),
          project: projectOfPaths(reader.brain, target ? [target] : []),
          link: pageLink('/proposals', 'proposal', id),
          private: isMeasured(id),
        },
      ];
    },
  );
}
