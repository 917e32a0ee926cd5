import type { Planner } from '@/lib/access/feature';
import { visibleProposal } from '@/lib/access/records/seen-proposals';
import { seenQuotes, seenWording } from '@/lib/access/records/seen-quotes';
import { proposalStatus } from '@/lib/brain/proposals/proposal';
import { reviewersOf } from '@/lib/brain/runs/opinions';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import { beginJob, jobDefinition } from '@/lib/features/jobs/begin-job';

/** A worker's job can only read. Its log names the proposal, and the quotes reach it in its packet alone. */
export const planWording: Planner<'proposal.word'> = (context, { id }) => {
  const { brain, viewer } = context;
  const proposal = visibleProposal(brain, viewer, id);
  const wording = seenWording(context, proposal.id);
  if (!wording || proposalStatus(brain, proposal) !== 'pending')
    throw conflict('corrections.nothing-to-word');
  if (wording.isUnderWay) throw conflict('corrections.wording-under-way');
  const summary = say('corrections.wording-asked');
  if (wording.local) {
    const corrections = seenQuotes(context, proposal.id).map(({ text }) => text);
    return { summary, host: { word: { proposal: proposal.id, corrections } } };
  }
  const worker = reviewersOf(brain)[0]?.name;
  if (!worker) throw invalid('ask.worker-unfit', { worker: '', hasWorker: false });
  const job = { wordsRuleOf: proposal.id, access: 'read', noRepository: true } as const;
  return {
    ...beginJob(context, jobDefinition({ worker }, job), String(say('corrections.wording-task'))),
    summary,
  };
};
