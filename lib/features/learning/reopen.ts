import { approvalsOf, type Approval } from '@/lib/access/records/approvals';
import { iso } from '@/lib/base/time';
import { removeAt, setSource, setValue } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { get, toData } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { inform, recordEdit, type Plan } from '@/lib/brain/plan';
import { LIFETIME, type Proposal } from '@/lib/brain/proposals/proposal';
import { proposalById } from '@/lib/brain/proposals/proposal-kind';
import { say } from '@/lib/contract/message';

function moveKey(text: string, from: string, to: string): string {
  const node = get(parseYaml(text).root, from);
  return node ? setSource(removeAt(text, [from]), [to], JSON.stringify(toData(node))) : text;
}

/** It gets its full time again, or an old one would be archived by the very next write. */
function reopened(brain: Brain, { source: { text }, expiresAt }: Proposal): string {
  const fields = get(parseYaml(text).root, 'proposal') ? ['proposal'] : [];
  const until = iso(Math.max(expiresAt, brain.now() + LIFETIME));
  return setValue(moveKey(text, 'decision', 'undone'), [...fields, 'expires_at'], until);
}

/** Adds, to a plan that undoes an approval, that its proposal is open again; and the reverse to a redo. */
export function withReopening(brain: Brain, plan: Plan): Plan {
  const reverted = plan.undoes && approvalsOf(brain).byChange.get(plan.undoes);
  if (!reverted) return plan;
  const { approval, undone: isRedo } = reverted;
  const proposal = proposalById(brain, approval.proposal);
  // After a later approval, the file holds that one's decision.
  if (!proposal || approvalOf(brain, proposal.id) !== approval) return plan;
  const { path } = proposal.source;
  const text = isRedo
    ? moveKey(proposal.source.text, 'undone', 'decision')
    : reopened(brain, proposal);
  return {
    ...plan,
    edits: [...(plan.edits ?? []), recordEdit(path, text)],
    effects: [...(plan.effects ?? []), inform(say('learning.reopened', { isRedo }))],
  };
}

/** A proposal's latest. */
export function approvalOf(brain: Brain, id: string): Approval | undefined {
  return approvalsOf(brain).byProposal.get(id)?.at(-1);
}
