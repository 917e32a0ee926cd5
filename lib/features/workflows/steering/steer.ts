import type { Planner } from '@/lib/access/feature';
import { isForHostAlone } from '@/lib/access/records/hidden-steps';
import { isRetryable, maySteer } from '@/lib/access/records/run-rights';
import { visibleWorkflow } from '@/lib/access/records/seen-workflows';
import { requireRun } from '@/lib/access/view';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import { checkRevision, type Plan } from '@/lib/brain/plan';
import { describeGuidance } from '@/lib/brain/runs/guidance';
import { holdOf } from '@/lib/brain/runs/hold';
import { isFinished, type Run } from '@/lib/brain/runs/run';
import { stateName } from '@/lib/brain/runs/transitions';
import { isHostsOwn } from '@/lib/brain/runs/worker-choice';
import { keptWait, waitOf, type Wait } from '@/lib/brain/runs/worker-wait';
import { simpleLadder } from '@/lib/brain/workflows/oversight';
import { say } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { Draft, type NewEvent } from '../machine/draft';
import { advance, cancelRun, offer } from '../machine/progress';
import { takeOver } from './take-over';

export function steered({ brain, viewer }: WriteContext, id: string): Draft {
  const run = requireRun(brain, id);
  if (!maySteer(viewer, run)) throw forbidden('workflows.steer-forbidden');
  return new Draft(brain, run);
}

export const planPause: Planner<'run.pause'> = (context, { run }) => {
  const draft = steered(context, run);
  const by = context.viewer.id;
  draft.note(say('workflows.paused-by', { by }), { phase: 'paused', by });
  return draft.toPlan(say('workflows.paused-run', { run }));
};

export const planResume: Planner<'run.resume'> = (context, { run }) => {
  const draft = steered(context, run);
  if (draft.run.phase === 'succeeded' || draft.run.phase === 'cancelled')
    throw invalid('workflows.resume-refused-finished');
  if (draft.run.phase === 'failed') throw invalid('workflows.resume-refused-failed');
  const by = context.viewer.id;
  draft.note(say('workflows.resumed-by', { id: by }), { phase: 'active', by });
  advance(draft);
  return draft.toPlan(say('workflows.resumed', { run }));
};

export const planCancel: Planner<'run.cancel'> = (context, { run }) => {
  const draft = steered(context, run);
  cancelRun(draft, context.viewer.id);
  return draft.toPlan(say('workflows.run-cancelled', { run }));
};

/** For a limit that was raised, or a service that is back: the worker tries again at once. */
function liftWait({ viewer }: WriteContext, draft: Draft, { worker }: Wait): Plan {
  if (!seesSessions(viewer)) throw forbidden('workflows.restart-host-only');
  const by = viewer.id;
  const { text } = draft.note(say('workflows.wait-lifted', { by }), { by });
  draft.keeps.push(keptWait(worker, null));
  return draft.toPlan(text);
}

/** Starts a step over. Whoever held its task or its question is left with a stale token. */
export const planRetry: Planner<'run.retry'> = (context, action) => {
  const stored = requireRun(context.brain, action.run);
  // No other copy is at work on a run that has failed, so whoever retries it takes it over.
  const isLeftOver = stored.phase === 'failed' && holdOf(context.brain, stored) === 'elsewhere';
  const draft = isLeftOver ? takeOver(context, stored) : steered(context, action.run);
  const { run } = draft;
  const failed = run.steps.filter(({ status }) => status === 'failed');
  const state = action.step === undefined ? failed[0] : draft.step(action.step);
  if (!state) throw invalid('workflows.retry-refused-no-failure');
  const wait = state.status === 'ready' && waitOf(context.brain, run, state);
  if (wait) return liftWait(context, draft, wait);
  const retried = action.step === undefined ? failed : [state];
  if (!isRetryable(run, state)) {
    throw invalid('workflows.retry-refused-status', {
      status: stateName(state.status),
      phase: stateName(run.phase),
    });
  }
  if (state.status !== 'failed' && isForHostAlone(context.viewer, run, state))
    throw forbidden('workflows.restart-host-only');
  const by = context.viewer.id;
  const text = say('workflows.retried-by', { by });
  if (state.status !== 'failed') {
    draft.withdraw(state.index);
    offer(draft, state.index, text);
  } else {
    if (isFinished(run)) draft.note(text, { phase: 'active', by });
    const cancelled = run.steps.filter(({ status }) => status === 'cancelled');
    for (const { index } of [...retried, ...cancelled])
      draft.note(text, { step: index, to: 'pending', by });
    advance(draft);
  }
  return draft.toPlan(say('workflows.steps-retried', { count: retried.length, id: run.id }));
};

const awaitsFollowUp = (run: Run) => run.counts.review > 0 || isFinished(run);

function reopenJob({ viewer }: WriteContext, draft: Draft): void {
  const { run } = draft;
  if (isForHostAlone(viewer, run, draft.step(0))) throw forbidden('workflows.restart-host-only');
  if (run.chore && run.chore.kind !== 'check')
    throw conflict('jobs.busy', { kind: run.chore.kind });
  const note = (fields: Partial<NewEvent>) =>
    draft.note(say('jobs.followed-up'), { by: viewer.id, ...fields });
  draft.withdraw(0);
  if (run.chore) note({ chore: null });
  // A follow-up is a new task, for which a worker needs the host's word again.
  if (!seesSessions(viewer)) note({ executor: 'unasked' });
  if (!isFinished(run)) return;
  note({ phase: 'active', landed: run.landed && null });
  if (draft.step(0).status !== 'pending') note({ step: 0, to: 'pending' });
}

export const planIntervene: Planner<'run.intervene'> = (
  context,
  { run, step: given, note, interrupt },
) => {
  const draft = steered(context, run);
  // What is said to a job is part of its step's conversation, and hidden with it.
  const step = given ?? (draft.run.definition.job ? 0 : undefined);
  if (isHostsOwn(draft.run) && !seesSessions(context.viewer))
    throw forbidden('workflows.restart-host-only');
  const isFollowUp = !!draft.run.definition.job && awaitsFollowUp(draft.run);
  if (isFollowUp) reopenJob(context, draft);
  const summary = isFollowUp ? say('jobs.followed-up') : describeGuidance(draft.run, step);
  draft.ask(
    {
      kind: 'intervention',
      about: 'guidance',
      title: say('workflows.guidance-from', { id: context.viewer.id }),
      ladder: simpleLadder(),
    },
    { type: 'intervention', step, by: context.viewer.id, text: note, payload: { note }, interrupt },
    'RESOLVED',
  );
  if (isFollowUp) offer(draft, 0, summary, true);
  return draft.toPlan(summary);
};

export const planDeleteWorkflow: Planner<'workflow.delete'> = ({ brain, viewer }, action) => {
  const { id, file } = visibleWorkflow(brain, viewer, action.workflow);
  checkRevision(file.path, file, action.revision);
  return {
    summary: say('workflows.deleted-the-workflow', { id }),
    edits: [{ path: file.path, text: null }],
  };
};
