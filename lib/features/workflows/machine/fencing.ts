import { notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import type { Lease } from '@/lib/brain/runs/events';
import type { StepState } from '@/lib/brain/runs/run';
import { runOwning } from '@/lib/brain/runs/runs';
import { stateName } from '@/lib/brain/runs/transitions';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { SignalName } from '@/lib/contract/packet';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { Draft } from './draft';

/** What can come with a token that is no longer current. */
type Late = SignalName | 'answer' | 'release' | 'branch' | 'start' | 'cost' | 'request';

/** The late answer changes nothing, and is noted in the run's memory. */
export function stalePlan(
  draft: Draft,
  step: number | undefined,
  by: string,
  what: Late,
  token: number,
): Plan {
  draft.emit({
    type: 'stale_token',
    step,
    by,
    text: say('workflows.stale-token-ignored', { what, token }),
  });
  const message = say('workflows.token-stale', { token });
  return draft.toPlan(say('workflows.late-answer-noted'), {
    refusal: new Refusal('stale_token', message),
  });
}

/** Runs `plan` only for the worker that holds the task now. */
export function fenced(
  { brain, viewer }: WriteContext,
  { task, token }: { task: string; token: number },
  what: Late,
  plan: (draft: Draft, state: StepState, lease: Lease) => Plan,
): Plan {
  const run = runOwning(brain, task);
  const state = run?.steps[Number(/:t(\d+)$/.exec(task)?.[1]) - 1];
  if (!run || !state) throw notFound('task');
  const { lease, status, step } = state;
  if (!lease)
    throw invalid('workflows.step-not-claimed', { id: step.id, status: stateName(status) });
  const draft = new Draft(brain, run);
  if (status !== 'running' || lease.token !== token)
    return stalePlan(draft, state.index, viewer.id, what, token);
  if (lease.holder !== viewer.id) throw forbidden('workflows.task-held-by-other');
  return plan(draft, state, lease);
}
