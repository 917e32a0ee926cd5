import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { unlessRefused } from '@/lib/contract/refusals';
import type { Brain } from '../brain';
import type { FileEdit } from '../plan';
import { rulePathOf } from '../rules/places';
import { ruleEdits, ruleRemoval } from '../rules/rule-edits';
import { brainRulesOf } from '../rules/rules';
import { proposedText, type Proposal, type ProposalOutline } from './proposal';

/** It adds or removes a rule. Its edit is worked out each time, so it never goes stale. */
export function isAboutRule({
  rule,
  removesRule,
}: Pick<Proposal, 'rule' | 'removesRule'>): boolean {
  return !!(rule ?? removesRule);
}

const removedBy = (brain: Brain, { removesRule }: ProposalOutline) =>
  brainRulesOf(brain).find(({ id }) => id === removesRule);

/** The file that a proposal is about. */
export function targetOfProposal(brain: Brain, proposal: ProposalOutline): string | undefined {
  if (!isAboutRule(proposal)) return proposal.target;
  const { decision, rule } = proposal;
  return decision?.file ?? (rule ? rulePathOf(brain, rule) : removedBy(brain, proposal)?.path);
}

/** The edits of a proposal about a rule, with the rule's own file first. It refuses when they cannot be made. */
export function ruleEditsOfProposal(brain: Brain, proposal: Proposal, at: number): FileEdit[] {
  if (proposal.rule) return ruleEdits({ brain }, proposal.rule, at);
  const rule = removedBy(brain, proposal);
  if (!rule) throw new Refusal('not_found', say('rules.not-found'));
  return [ruleRemoval(brain, rule)];
}

/** What approving a proposal as it is would write now. Empty for prose, and for an edit that no longer fits. */
export function editsOfProposal(brain: Brain, proposal: Proposal): FileEdit[] {
  // The proposal's own time, so that the same brain gives the same edits.
  if (isAboutRule(proposal))
    return unlessRefused(() => ruleEditsOfProposal(brain, proposal, proposal.createdAt)) ?? [];
  const text = proposedText(brain, proposal);
  return proposal.target && text !== undefined ? [{ path: proposal.target, text }] : [];
}
