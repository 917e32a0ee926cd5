import { unlessRefused } from '@/lib/contract/refusals';
import type { Brain } from '../brain';
import type { FileEdit } from '../plan';
import { rulePathOf } from '../rules/places';
import { ruleEdits, ruleRemoval } from '../rules/rule-edits';
import { brainRulesOf } from '../rules/rules';
import { proposedText, type Proposal, type ProposalOutline } from './proposal';

/** It adds or removes a rule. Its edit is worked out each time, so it never goes stale. */
export const isAboutRule = ({ rule, removesRule }: Pick<Proposal, 'rule' | 'removesRule'>) =>
  !!(rule ?? removesRule);

const removedBy = (brain: Brain, { removesRule }: ProposalOutline) =>
  brainRulesOf(brain).find(({ id }) => id === removesRule);

/** The file that a proposal is about. */
export function targetOfProposal(brain: Brain, proposal: ProposalOutline): string | undefined {
  if (!isAboutRule(proposal)) return proposal.target;
  const { decision, rule } = proposal;
  return decision?.file ?? (rule ? rulePathOf(brain, rule) : removedBy(brain, proposal)?.path);
}

/** What approving a proposal as it is would write now. Empty for prose, and for an edit that no longer fits. */
export function editsOfProposal(brain: Brain, proposal: Proposal): FileEdit[] {
  const { rule, createdAt } = proposal;
  // The proposal's own time, so that the same brain gives the same edits.
  if (rule) return unlessRefused(() => ruleEdits(brain, rule, createdAt)) ?? [];
  if (proposal.removesRule) {
    const removed = removedBy(brain, proposal);
    return removed ? [ruleRemoval(brain, removed)] : [];
  }
  const text = proposedText(brain, proposal);
  return proposal.target && text !== undefined ? [{ path: proposal.target, text }] : [];
}
