import { pageLink } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { say } from '@/lib/contract/message';
import { isMeasured, proposalWords } from '@/lib/features/learning/proposal';
import { seenProposals } from '@/lib/features/learning/visibility';
import { isWithin, projectOfPaths, type Entry, type Span } from './entry';

export function proposalEntries(reader: Reader, span: Span): Entry[] {
  return seenProposals(reader).flatMap(
    ({ id, status, pattern: english, target, decidedAt }): Entry[] => {
      if (!isWithin(span, decidedAt)) return [];
      const pattern = proposalWords(reader.brain, id, english);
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
