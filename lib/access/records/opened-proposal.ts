import { maskLike } from '@/lib/base/secrets/mask';
import { proposalStatus, proposedText, type Proposal } from '@/lib/brain/proposals/proposal';
import { editsOfProposal, isAboutRule } from '@/lib/brain/proposals/proposed-edits';
import { diffFor } from '../diffs';
import { foldText } from '../folding';
import { mayRead } from '../policy';
import { shownData } from '../redaction';
import type { Reader, Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { seenProposal, visibleProposal, wordsOf } from './seen-proposals';

function ruleDiffs({ brain, viewer }: Viewpoint, proposal: Proposal) {
  return editsOfProposal(brain, proposal)
    .filter(({ path }) => mayRead(brain, viewer, path))
    .map(({ path, text }) => diffFor(brain, viewer, path, brain.file(path)?.text ?? null, text));
}

function editOf({ brain, viewer }: Viewpoint, proposal: Proposal) {
  const status = proposalStatus(brain, proposal);
  if (isAboutRule(proposal)) {
    const diffs =
      proposal.decision?.status === 'approved' ? [] : ruleDiffs({ brain, viewer }, proposal);
    return {
      diffs,
      content: null,
      canRebase: false,
      rule: shownData({ brain, viewer }, proposal.rule),
    };
  }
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
  const brain = wholeOf(reader.brain);
  const proposal = visibleProposal(brain, viewer, id);
  const { trigger, observed, evidence } = proposal;
  return {
    proposal: {
      ...seenProposal(reader, proposal),
      ...shownData(reader, { trigger, observed, evidence }),
    },
    words: (english: string) => wordsOf(proposal, english),
    edit: editOf({ brain, viewer }, proposal),
    fileId: proposal.id,
    // Their path is the proposal's file, which has its id for a name.
    diagnostics: shownData(reader, proposal.diagnostics),
  };
}
