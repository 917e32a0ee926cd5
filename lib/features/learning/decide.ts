import { editFromContent, requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import {
  blockedReason,
  mayDecide,
  revisionFor,
  seesProposal,
  visibleProposal,
} from '@/lib/access/records/seen-proposals';
import { mentionsHidden } from '@/lib/access/redaction';
import { viewerOf, type WriteContext } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { appendLines } from '@/lib/base/text/lines';
import { iso } from '@/lib/base/time';
import { setSource } from '@/lib/base/yaml/edit';
import type { Brain } from '@/lib/brain/brain';
import { checkRevision, recordEdit, type FileEdit } from '@/lib/brain/plan';
import { proposalStatus, proposedText, type Proposal } from '@/lib/brain/proposals/proposal';
import { isAboutRule } from '@/lib/brain/proposals/proposed-edits';
import { say } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { planRule, planRuleRemoval } from '@/lib/features/rules/plans';
import { learnedCycle } from './bact';
import { proposedEdit } from './propose';
import { journalEdit } from './souls';

type Decide = ActionOf<'proposal.decide'>;

const TODO_FILE = 'todo/proposals.md';

function openProposal(
  { brain, viewer }: WriteContext,
  id: string,
  revision: string,
  withTarget: boolean,
): Proposal {
  const proposal = visibleProposal(brain, viewer, id);
  if (!mayDecide(brain, viewer, proposal)) throw forbidden('learning.decide-owner-only');
  const status = proposalStatus(brain, proposal);
  if (status !== 'pending' && status !== 'stale')
    throw conflict('learning.decided-already', { status });
  const current = withTarget
    ? revision === revisionFor(brain, viewer, proposal)
    : revision.startsWith(proposal.source.revision);
  if (!current) throw conflict('learning.decide-refused-changed');
  return proposal;
}

function record(
  { brain, viewer }: WriteContext,
  { source }: Proposal,
  fields: Record<string, string | undefined>,
): FileEdit {
  const decision = JSON.stringify({ by: viewer.id, at: iso(brain.now()), ...fields });
  return recordEdit(source.path, setSource(source.text, ['decision'], decision));
}

function approvedEdit(
  context: WriteContext,
  proposal: Proposal,
  { content, file, fileRevision }: Decide,
): FileEdit {
  const { brain, viewer } = context;
  const named = proposal.target ?? file;
  const blocked = named && blockedReason(brain, viewer, named);
  if (blocked) throw forbidden('learning.apply-refused', { blocked });
  if (!named || (content === undefined && !proposal.edit))
    throw invalid('learning.approve-refused-prose');
  const path = requireAccess(context, named, 'edit');
  if (!proposal.target) checkRevision(path, brain.file(path), fileRevision ?? 'absent');
  if (content === undefined && proposalStatus(brain, proposal) === 'stale')
    throw conflict('learning.approve-refused-stale', { path });
  const edit =
    content === undefined
      ? { path, text: proposedText(brain, proposal) }
      : editFromContent(context, path, content);
  const { text } = edit;
  if (text === undefined) throw conflict('learning.edit-does-not-fit', { path });
  if (edit.text === brain.file(path)?.text) throw invalid('learning.approve-no-change', { path });
  return { ...edit, text };
}

/** Forks read the to-do list, so a proposal that is hidden from them leaves only a pointer in it. */
function todoEdit(brain: Brain, proposal: Proposal): FileEdit {
  const fork = viewerOf(brain, { kind: 'fork' });
  const words = [proposal.pattern, proposal.change].filter(Boolean).join(': ').replace(/\s+/g, ' ');
  const hidden =
    (proposal.target && !seesProposal(brain, fork, proposal)) || mentionsHidden(brain, fork, words);
  // In English: the text of a file.
  const item = hidden
    ? `A proposal accepted at ${iso(brain.now())}: see the Proposals panel`
    : `${maskText(words)} (proposal ${proposal.id})`;
  return {
    path: TODO_FILE,
    // In English: the text of a file.
    text: appendLines(brain.file(TODO_FILE)?.text ?? '# Accepted proposals\n\n', `- [ ] ${item}`),
  };
}

export const planDecide: Planner<'proposal.decide'> = (context, action) => {
  const { brain } = context;
  const { decision, note } = action;
  const editsTarget = decision === 'approve' && !action.asTodo;
  const proposal = openProposal(context, action.id, action.revision, editsTarget);
  if (decision === 'reject') {
    return {
      summary: say('learning.proposal-rejected'),
      edits: [record(context, proposal, { status: 'rejected', note })],
    };
  }
  const approved = (applied: string, file?: string) =>
    record(context, proposal, { status: 'approved', applied, file, note });
  if (proposal.soul) {
    const summary = say('learning.soul-entry-added', { agent: proposal.soul.agent });
    return { summary, edits: [journalEdit(context, proposal.soul, action), approved('soul')] };
  }
  if (action.asTodo)
    return {
      summary: say('learning.accepted-as-todo'),
      edits: [todoEdit(brain, proposal), approved('todo')],
    };

  if (isAboutRule(proposal)) {
    if (action.content !== undefined) throw invalid('rules.content-refused');
    const rule = proposal.rule && (action.rule ?? proposal.rule);
    const plan = rule
      ? planRule(context, rule)
      : planRuleRemoval(context, { id: proposal.removesRule ?? '' });
    const path = plan.edits[0]?.path ?? '';
    const isSame =
      !rule ||
      Object.entries({ ...proposal.rule, ...rule }).every(
        ([name]) =>
          (Reflect.get(rule, name) || undefined) === Reflect.get(proposal.rule ?? {}, name),
      );
    return {
      ...plan,
      edits: [
        ...plan.edits,
        approved(isSame ? 'edit' : 'modified', path),
        learnedCycle(context, proposal, path, plan.result?.rule),
      ],
    };
  }

  const edit = approvedEdit(context, proposal, action);
  const asProposed = edit.text === proposedText(brain, proposal);
  return {
    summary: say('learning.proposal-applied', { path: edit.path }),
    edits: [
      edit,
      approved(asProposed ? 'edit' : 'modified', edit.path),
      learnedCycle(context, proposal, edit.path),
    ],
  };
};

export const planRebase: Planner<'proposal.rebase'> = (context, { id, revision }) => {
  const { brain } = context;
  const proposal = openProposal(context, id, revision, false);
  const { source, target = '' } = proposal;
  if (proposalStatus(brain, proposal) !== 'stale') throw invalid('learning.rebase-not-needed');
  const rebased = proposedText(brain, proposal);
  if (rebased === undefined) throw conflict('learning.rebase-conflict', { target });
  const text = Object.entries(proposedEdit(brain, target, rebased)).reduce(
    (edited, [key, value]) =>
      setSource(edited, ['proposal', 'proposes', key], JSON.stringify(value)),
    source.text,
  );
  return {
    summary: say('learning.rebased-the-proposal'),
    edits: [recordEdit(source.path, text)],
  };
};
