import { diffFor } from '@/lib/access/diffs';
import { foldText } from '@/lib/access/folding';
import { mayRead } from '@/lib/access/policy';
import { shownData } from '@/lib/access/redaction';
import type { Reader, Viewpoint } from '@/lib/access/viewer';
import { maskLike } from '@/lib/base/secrets/mask';
import { unfiltered } from '@/lib/brain/unfiltered';
import { isUndone } from './approvals';
import { proposedText } from './decide';
import { proposalStatus, type Proposal } from './proposal';
import { approvalOf, seenProposal, visibleProposal } from './visibility';

function editOf({ brain, viewer }: Viewpoint, proposal: Proposal) {
  const status = proposalStatus(brain, proposal);
  const { target, edit, soul } = proposal;
  if (!target || soul || !mayRead(brain, viewer, target))
    return { diffs: [], content: null, canRebase: false };
  const current = brain.file(target)?.text;
  const text =
    status === 'pending' || status === 'stale' ? proposedText(brain, proposal) : undefined;
  const [before, after] =
    text === undefined ? [edit?.base ?? current, edit?.content] : [current, text];
  const shown = (whole = '') => foldText(brain, viewer, target, whole).text;
  return {
    diffs: after === undefined ? [] : [diffFor(brain, viewer, target, before ?? null, after)],
    content: maskLike(shown(text ?? current), shown(current)),
    canRebase: status === 'stale' && text !== undefined,
  };
}

/** One proposal with its edit, whose hidden lines are folded as they are in the file. */
export function openedProposal(reader: Reader, id: string) {
  const { viewer } = reader;
  const brain = unfiltered(reader.brain);
  const proposal = visibleProposal(brain, viewer, id);
  const approval = approvalOf(brain, proposal.id);
  return {
    proposal: seenProposal(reader, proposal),
    edit: editOf({ brain, viewer }, proposal),
    approval: reader.brain.history().find(approval?.change.id ?? ''),
    undone: isUndone(approval),
    // Their path is the proposal's file, which has its id for a name.
    diagnostics: shownData(reader, proposal.diagnostics),
  };
}
