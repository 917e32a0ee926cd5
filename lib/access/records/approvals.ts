import type { ChangeRecord } from '@/lib/brain/change';
import { changesOf } from '@/lib/brain/change-walk';
import { stem } from '@/lib/brain/paths';
import { deriveFromWhole } from '../whole';

/** An approval or a new rule in the history, with what has become of it. */
export interface Approval {
  change: ChangeRecord;
  /** Empty for a rule that a person made. */
  proposal: string;
  /** Each undo and redo, oldest first. */
  turns: { at: number; undone: boolean }[];
}

const ACTIONS = ['proposal.decide', 'rule.create', 'history.undo'];

export const approvalsOf = deriveFromWhole((brain) => {
  const byProposal = new Map<string, Approval[]>();
  const ofRules: Approval[] = [];
  /** For an approval, and for each undo and redo of it: whether that change took it back. */
  const byChange = new Map<string, { approval: Approval; undone: boolean }>();
  for (const change of [...changesOf(brain, { action: ACTIONS })].reverse()) {
    const reverted = byChange.get(change.undoes ?? '');
    if (reverted) {
      const undone = !reverted.undone;
      reverted.approval.turns.push({ at: Date.parse(change.at), undone });
      byChange.set(change.id, { approval: reverted.approval, undone });
    }
    const file =
      change.action === 'proposal.decide' &&
      change.logs.find((path) => path.startsWith('proposals/'));
    if (!file && change.action !== 'rule.create') continue;
    const approval: Approval = { change, proposal: file ? stem(file) : '', turns: [] };
    if (!file) ofRules.push(approval);
    else
      byProposal.set(approval.proposal, [...(byProposal.get(approval.proposal) ?? []), approval]);
    byChange.set(change.id, { approval, undone: false });
  }
  return { byProposal, ofRules, byChange };
});

/** Whether it stood undone at a time, or else now. */
export function isUndone(approval: Approval | undefined, at = Infinity): boolean {
  return approval?.turns.findLast((turn) => turn.at < at)?.undone ?? false;
}
