import { pageLink } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { isMeasured } from '@/lib/features/learning/proposal';
import { seenProposals } from '@/lib/features/learning/visibility';
import { isWithin, projectOfPaths, type Entry, type Span } from './entry';

export function proposalEntries(reader: Reader, span: Span): Entry[] {
  return seenProposals(reader).flatMap(({ id, status, pattern, target, decidedAt }): Entry[] => {
    if (!isWithin(span, decidedAt)) return [];
    return [
      {
        id: `decision:${id}`,
        kind: 'decision',
        at: decidedAt,
        text:
          status === 'rejected'
            ? `Rejected the proposal: ${pattern}`
            : `Approved the proposal: ${pattern}`,
        project: projectOfPaths(reader.brain, target ? [target] : []),
        link: pageLink('/proposals', 'proposal', id),
        private: isMeasured(id),
      },
    ];
  });
}
