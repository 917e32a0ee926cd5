import type { Planner } from '@/lib/access/feature';
import { blockedReason, visibleProposal } from '@/lib/access/records/seen-proposals';
import { filesOfProposal } from '@/lib/access/records/seen-trials';
import type { Viewpoint } from '@/lib/access/viewer';
import { programNamed } from '@/lib/brain/host';
import { proposalStatus } from '@/lib/brain/proposals/proposal';
import { dollars } from '@/lib/brain/runs/budget';
import { latestTrialOf } from '@/lib/brain/trials/trials';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import type { Trial } from '@/lib/contract/trial';
import { casesFor } from './cases';

/** What a trial of a proposal would be, and why it would be refused. */
export function trialPlanOf({ brain, viewer }: Viewpoint, id: string) {
  const proposal = visibleProposal(brain, viewer, id);
  const files = filesOfProposal(brain, proposal);
  const found = casesFor(brain, files);
  const host = brain.host();
  const worker = programNamed(host, host.settings.worker);
  const blocked = files.map(({ path }) => blockedReason(brain, viewer, path)).find(Boolean);
  const refusal =
    (!host.suggested && say('settings.serve-only')) ||
    (files.length === 0 && say('trials.no-edit')) ||
    (blocked && say('learning.apply-refused', { blocked })) ||
    (found.cases.length === 0 && say('trials.no-cases', { unaffected: found.unaffected })) ||
    (!worker && say('trials.no-worker'));
  const isOpen = ['pending', 'stale'].includes(proposalStatus(brain, proposal));
  const last = latestTrialOf(brain, proposal.id);
  return {
    ...found,
    proposal,
    files,
    worker,
    refusal: refusal || null,
    isOpen,
    isTried: !!last && !last.end,
  };
}

export const planTrial: Planner<'trial.start'> = (context, action) => {
  const { brain } = context;
  const { budget: budgetUsd, repeats = 1, notBefore } = action;
  const { proposal, files, cases, usualUsd, worker, refusal, isOpen, isTried } = trialPlanOf(
    context,
    action.proposal,
  );
  if (!isOpen)
    throw conflict('learning.decided-already', { status: proposalStatus(brain, proposal) });
  if (isTried) throw conflict('trials.under-way');
  if (refusal || !worker) throw new Refusal('invalid', refusal ?? say('trials.no-worker'));
  if (usualUsd !== null && 2 * usualUsd > budgetUsd)
    throw invalid('trials.budget-too-small', { cost: dollars(2 * usualUsd) });
  const startedAt = brain.now();
  const trial: Trial = {
    version: 1,
    id: `${proposal.id}@${startedAt}`,
    proposal: proposal.id,
    startedAt,
    notBefore: notBefore ? Date.parse(notBefore) : startedAt,
    ...{ budgetUsd, repeats, worker: worker.name, files, cases },
  };
  return { summary: say('trials.started', { cases: cases.length }), host: { trial: { trial } } };
};

export const planCancelTrial: Planner<'trial.cancel'> = ({ brain }, action) => {
  const trial = latestTrialOf(brain, action.proposal);
  if (!trial || trial.end) throw conflict('trials.none-under-way');
  const end = { at: brain.now(), cause: 'cancelled' } as const;
  return { summary: say('trials.cancelled'), host: { trial: { trial: { ...trial, end } } } };
};
