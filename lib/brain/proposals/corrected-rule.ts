import type { RuleDraft } from '@/lib/contract/actions/rules';
import type { Brain } from '../brain';
import type { StoredCorrection } from '../corrections';
import { projectKey } from '../paths';
import type { ProposalOutline } from './proposal';

/** Its file holds only this id. The quotes, and the rule that is made of them, stay in the store. */
const PREFIX = 'measured-correction-';

export const proposalIdOfTopic = (topic: string) => PREFIX + topic;

export const isFromCorrections = (id: string) => id.startsWith(PREFIX);

/** Empty for any other proposal, and for any brain but the whole one. */
export function correctionsBehind(brain: Brain, id: string): StoredCorrection[] {
  return isFromCorrections(id) ? brain.live().said.corrections.of(id.slice(PREFIX.length)) : [];
}

/** The clearest sentence, for one project if all were said in it. */
export function ruleFrom(said: StoredCorrection[]): RuleDraft | undefined {
  const ranked = said.toSorted((a, b) => b.clarity - a.clarity || a.at - b.at);
  const [best] = ranked;
  if (!best) return undefined;
  const projects = new Set(said.map(({ project }) => projectKey(project ?? '')));
  return {
    text: best.rule,
    project: (projects.size === 1 && best.project) || undefined,
    brokenBy: ranked.find(({ brokenBy }) => brokenBy)?.brokenBy,
  };
}

/** Quotes that come later leave the rule as it was proposed, since it may have been tried. */
export function withCorrectedRule<T extends ProposalOutline>(brain: Brain, proposal: T): T {
  const said = correctionsBehind(brain, proposal.id);
  const earlier = said.filter(({ at }) => at <= proposal.createdAt);
  const rule = ruleFrom(earlier.length > 0 ? earlier : said);
  return rule ? { ...proposal, rule } : proposal;
}
