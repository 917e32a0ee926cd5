import { checkSessionRights, editFromContent, requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { accessTo, allows } from '@/lib/access/policy';
import { blockedReason } from '@/lib/access/records/seen-proposals';
import type { WriteContext } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/local-day';
import { checkSecrets } from '@/lib/base/secrets/check-secrets';
import { maskLike, maskText } from '@/lib/base/secrets/mask';
import { slug } from '@/lib/base/text/spelling';
import type { Brain } from '@/lib/brain/brain';
import { ABSENT, checkRevision } from '@/lib/brain/plan';
import { proposalFile, type NewProposal, type ProposedEdit } from '@/lib/brain/proposals/proposal';
import { hasProposal } from '@/lib/brain/proposals/proposal-kind';
import { say, type Text } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { planEdit } from '@/lib/features/sessions/actions';

function newProposalId(brain: Brain, words: string): string {
  const base = `${localDay(brain.now())}-${slug(words).slice(0, 40).replace(/-$/, '') || 'proposal'}-${brain.copy.id}`;
  let id = base;
  for (let repeat = 2; hasProposal(brain, id); repeat++) id = `${base}-${repeat}`;
  return id;
}

/** A proposal is a ledger file that people commit, so it keeps no credential of its target. */
export function proposedEdit(brain: Brain, path: string, text: string): ProposedEdit {
  const file = brain.file(path);
  return {
    content: maskLike(text, file?.text ?? ''),
    base: maskText(file?.text ?? ''),
    revision: file?.revision ?? ABSENT,
  };
}

/** `words` go into its id. */
export function proposing(
  { brain, viewer }: WriteContext,
  words: Text,
  proposal: Omit<NewProposal, 'id' | 'by'>,
) {
  const id = newProposalId(brain, String(words));
  return {
    edits: [proposalFile(brain, { id, by: viewer.id, ...proposal })],
    result: { proposal: id },
  };
}

export const planPropose: Planner<'proposal.create'> = (context, action) => {
  const { brain, viewer } = context;
  if (!allows(accessTo(brain, viewer, action.file), 'propose')) {
    throw forbidden('learning.propose-refused', {
      reason: blockedReason(brain, viewer, action.file),
    });
  }
  const file = requireAccess(context, action.file, 'propose');
  const current = brain.file(file);
  checkRevision(file, current, action.revision);
  const text = editFromContent(context, file, action.content).text ?? '';
  checkSecrets(file, text, current?.text);
  checkSessionRights(context, file, text);
  if (text === current?.text) throw invalid('learning.propose-no-change', { file });

  const { pattern, observed, change } = action;

  const proposes = { type: 'edit', file, change, ...proposedEdit(brain, file, text) };
  return {
    summary: say('learning.proposed-change-to-file', { file }),
    ...proposing(context, pattern, { trigger: action.type, pattern, observed, proposes }),
  };
};

/** A draft of the Session Builder becomes a proposal, so that it can be tried before it applies. */
export const planProposeDraft: Planner<'session.propose'> = (context, action) => {
  const { brain } = context;
  const { edits: [edit] = [] } = planEdit(context, action);
  const file = requireAccess(context, edit?.path ?? '', 'edit');
  const [text, current] = [edit?.text ?? '', brain.file(file)?.text];
  checkSecrets(file, text, current);
  if (text === current) throw invalid('learning.propose-no-change', { file });
  const pattern = say('trial-page.draft-of', { session: action.session });

  const proposes = { type: 'manifest', file, ...proposedEdit(brain, file, text) };
  return {
    summary: say('learning.proposed-change-to-file', { file }),
    ...proposing(context, pattern, { trigger: action.type, pattern, proposes }),
  };
};
