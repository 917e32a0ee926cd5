import { iso } from '@/lib/base/time';
import { correctionsBehind } from '@/lib/brain/proposals/corrected-rule';
import type { ProposalView } from '@/lib/contract/views/learning';
import { keptWords } from '../kept-words';
import { seesSessions, type Viewpoint } from '../viewer';
import { wholeOf } from '../whole';

/** What the person said that led to a proposal, oldest first. Only the host has any. */
export function seenQuotes({ brain, viewer }: Viewpoint, proposal: string): ProposalView['quotes'] {
  if (!seesSessions(viewer)) return [];
  const whole = wholeOf(brain);
  return correctionsBehind(whole, proposal)
    .toSorted((a, b) => a.at - b.at)
    .map(({ kind, conversation, turn, at, quote, sign }) => ({
      ...(kind === 'run' ? { session: null, run: conversation } : { session: conversation }),
      text: keptWords(whole, quote),
      turn,
      at: iso(at),
      ...(sign === 'denied' && { isDeniedCommand: true }),
    }));
}
