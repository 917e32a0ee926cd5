import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { checkSecrets } from '@/lib/base/secrets/check-secrets';
import { proposalFile } from '@/lib/brain/proposals/proposal';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { planEdit } from '@/lib/features/sessions/actions';
import { newProposalId, proposedEdit } from './propose';

/** A draft of the Session Builder becomes a proposal, so that it can be tried before it applies. */
export const planProposeDraft: Planner<'session.propose'> = (context, action) => {
  const { brain, viewer } = context;
  const { edits: [edit] = [] } = planEdit(context, action);
  const file = requireAccess(context, edit?.path ?? '', 'edit');
  const [text, current] = [edit?.text ?? '', brain.file(file)?.text];
  checkSecrets(file, text, current);
  if (text === current) throw invalid('learning.propose-no-change', { file });
  const pattern = say('trial-page.draft-of', { session: action.session });
  const id = newProposalId(brain, String(pattern));
  const proposes = { type: 'manifest', file, ...proposedEdit(brain, file, text) };
  return {
    summary: say('learning.proposed-change-to-file', { file }),
    edits: [proposalFile(brain, { id, by: viewer.id, trigger: action.type, pattern, proposes })],
    result: { proposal: id },
  };
};
