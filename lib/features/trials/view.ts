import type { View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { caseTitle, seenAttempt, seenTrial } from '@/lib/access/records/seen-trials';
import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import { seesSessions } from '@/lib/access/viewer';
import { rounded } from '@/lib/brain/runs/budget';
import { LEAST_CASES } from '@/lib/brain/trials/statistics';
import { unfiltered } from '@/lib/brain/unfiltered';
import { MOST_REPEATS } from '@/lib/contract/actions/trials';
import type { Translatable } from '@/lib/contract/message';
import type { TrialView } from '@/lib/contract/views/trials';
import { trialPlanOf } from './start-trial';

/** It reads past the gate as a job's packet does, and passes on only the cases and their totals. */
function planView(request: ViewRequest): Translatable<TrialView['plan']> {
  const { viewer, query } = request;
  const plan = trialPlanOf({ brain: unfiltered(request.brain), viewer }, request.id);
  const { cases, unaffected, usualUsd, worker, refusal } = plan;
  if (!plan.isOpen || plan.isTried || viewer.principal.readOnly) return null;
  const repeats = Math.min(Math.max(1, wholeNumber(query, 'repeats', 1)), MOST_REPEATS);
  return {
    refusal,
    cases: cases.map(({ run }) => ({ run, title: caseTitle(request, run) })),
    unaffected,
    estimateUsd: usualUsd === null ? null : rounded(usualUsd * cases.length * repeats * 2),
    leastCases: LEAST_CASES,
    worker: worker
      ? { label: worker.label, asks: worker.can.ask, reportsCost: worker.can.reportCost }
      : null,
  };
}

export const trialView: View<'trials/{id}'> = (request) => {
  const { viewer, id, query } = request;
  if (!seesSessions(viewer)) throw notFound('proposal');
  return {
    plan: planView(request),
    trial: seenTrial(request, id),
    attempt: query.has('attempt')
      ? seenAttempt(request, id, wholeNumber(query, 'attempt', 0))
      : null,
  };
};
