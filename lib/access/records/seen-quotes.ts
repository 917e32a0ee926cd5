import { findQuote } from '@/lib/base/text/quotes';
import { iso } from '@/lib/base/time';
import { correctionsBehind } from '@/lib/brain/proposals/corrected-rule';
import { asOneLine } from '@/lib/brain/rules/rule-line';
import { reviewersOf } from '@/lib/brain/runs/opinions';
import { isFinished } from '@/lib/brain/runs/run';
import { jobsAbout, lastResultOf } from '@/lib/brain/runs/runs';
import { wordingKeyOf, wordingSchema } from '@/lib/brain/wordings';
import type { Translatable } from '@/lib/contract/message';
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

/** A model's wording shows only if the words that it quotes are the person's. */
export function seenWording(
  viewpoint: Viewpoint,
  proposal: string,
): Translatable<ProposalView['wording']> {
  const quotes = seenQuotes(viewpoint, proposal);
  if (quotes.length === 0) return undefined;
  const brain = wholeOf(viewpoint.brain);
  const isLocal = reviewersOf(brain).length === 0 && brain.host().settings.ollama !== null;
  const local = isLocal ? brain.wordings.of(proposal) : undefined;
  const [job] = local ? [] : jobsAbout(brain, wordingKeyOf(proposal));
  const result = job ? lastResultOf(brain, job) : local?.result;
  const given = wordingSchema.safeParse(result).data;
  const source = given && quotes.find(({ text }) => findQuote(text, given.quote) !== undefined);
  const isUnderWay = job ? !isFinished(job) : !!local?.isUnderWay;
  return {
    canAsk: (isLocal || reviewersOf(brain).length > 0) && !isUnderWay,
    run: job?.id,
    ...(isLocal && { local: { isAsked: !!local, trouble: local?.trouble } }),
    isUnderWay,
    suggestion: source && { text: asOneLine(keptWords(brain, given.rule)), quote: source.text },
  };
}
