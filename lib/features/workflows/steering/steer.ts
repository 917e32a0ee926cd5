import { isForHostAlone } from '@/lib/access/records/hidden-steps';
import { isRetryable, maySteer } from '@/lib/access/records/run-rights';
import { visibleWorkflow } from '@/lib/access/records/seen-workflows';
import { visibleDiagnostics } from '@/lib/access/seen-diagnostics';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { WriteContext } from '@/lib/access/viewer';
import { slug } from '@/lib/base/text/spelling';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import { checkRevision, type Plan } from '@/lib/brain/plan';
import { activeTierOf, isSwitchedOn } from '@/lib/brain/public-facts';
import type { RunEvent } from '@/lib/brain/runs/events';
import { describeGuidance } from '@/lib/brain/runs/guidance';
import { holdOf, ownRunsOf, remembersRun } from '@/lib/brain/runs/hold';
import { isFinished, startRun } from '@/lib/brain/runs/run';
import { logPath, RUNS_FOLDER } from '@/lib/brain/runs/runs';
import { stateName } from '@/lib/brain/runs/transitions';
import { keptWait, waitOf } from '@/lib/brain/runs/worker-wait';
import { simpleLadder } from '@/lib/brain/workflows/oversight';
import type { Workflow } from '@/lib/brain/workflows/workflows';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { ActionOf } from '@/lib/contract/write';
import { Draft } from '../machine/draft';
import { requireRun } from '../machine/fencing';
import { advance, endRun, offer } from '../machine/progress';
import { forkWrote, noteAuthors } from './authors';
import { checkedArguments } from './run-arguments';
import { takeOver } from './take-over';

function newRunId(brain: Brain, workflow: string): string {
  const time = iso(brain.now())
    .replace(/[-:]|\..*/g, '')
    .replace('T', '-');
  const base = `${slug(workflow).slice(0, 60) || 'run'}-${time}-${brain.copy.id}`;
  const taken = (id: string) =>
    brain.file(logPath(id)) ?? brain.file(`${RUNS_FOLDER}/${id}.yml`) ?? remembersRun(brain, id);
  let id = base;
  for (let repeat = 2; taken(id); repeat++) id = `${base}-${repeat}`;
  return id;
}

function checkStartable(
  { brain, viewer }: WriteContext,
  { id, status, diagnostics }: Workflow,
): void {
  if (status === 'draft')
    throw new Refusal('invalid', say('workflows.run-draft-does-not-run', { id }));
  if (status === 'invalid') {
    const error = visibleDiagnostics({ brain, viewer }, diagnostics).find(
      ({ severity }) => severity === 'error',
    );
    const cause = error
      ? say('workflows.line', { line: error.line ?? 1, message: error.message })
      : say('workflows.remedy-ask-owner');
    throw new Refusal('invalid', say('workflows.cannot-run', { id, cause }));
  }
  if (viewer.principal.kind !== 'runner') return;
  if (!isSwitchedOn(brain, 'schedule', id))
    throw new Refusal('forbidden', say('workflows.schedule-off', { id }));
  if (ownRunsOf(brain).some(({ definition }) => definition.id === id)) {
    throw new Refusal('conflict', say('workflows.schedule-skipped', { id }));
  }
}

export function planStart(context: WriteContext, action: ActionOf<'run.start'>): Plan {
  const { brain, viewer } = context;
  const workflow = visibleWorkflow(brain, viewer, action.workflow);
  checkStartable(context, workflow);
  const hasOwner = composeOf(brain).kernelUser;
  const { path } = workflow.file;
  const byFork = hasOwner && forkWrote(brain, path);
  const fromFork = byFork || (hasOwner && viewer.role === 'fork');
  const scheduled = viewer.principal.kind === 'runner';
  // A schedule is the owner's standing order, unless a fork wrote what it runs.
  const scheduledTier = hasOwner && !fromFork ? undefined : activeTierOf(brain);
  const start = {
    definition: workflow.definition,
    tier: scheduled ? scheduledTier : viewer.tier,
    // A worker has the host's rights and spends their money, whether or not the brain has an owner.
    fromFork: fromFork || !(scheduled || seesSessions(viewer)),
    ...checkedArguments(context, workflow.definition, action),
  };
  const text = scheduled
    ? say('workflows.started-by-schedule')
    : say('workflows.run-started-by', { id: viewer.id });
  const first: RunEvent = {
    version: 1,
    seq: 1,
    at: brain.now(),
    type: 'status',
    by: viewer.id,
    copy: brain.copy.id,
    text,
    start,
  };
  const draft = new Draft(brain, startRun(newRunId(brain, workflow.id), first, start), {
    isNew: true,
  });
  advance(draft);
  const plan = draft.toPlan(say('workflows.run-started', { id: workflow.id }), {
    result: { run: draft.run.id },
  });
  // Puts back whichever record of the fork's hand has been lost.
  return byFork ? noteAuthors(brain, plan, [{ path, byFork }]) : plan;
}

function steered({ brain, viewer }: WriteContext, id: string): Draft {
  const run = requireRun(brain, id);
  if (!maySteer(viewer, run)) throw new Refusal('forbidden', say('workflows.steer-forbidden'));
  return new Draft(brain, run);
}

export function planPause(context: WriteContext, { run }: { run: string }): Plan {
  const draft = steered(context, run);
  const by = context.viewer.id;
  draft.emit({
    type: 'status',
    phase: 'paused',
    by,
    text: say('workflows.paused-by', { by }),
  });
  return draft.toPlan(say('workflows.paused-run', { run }));
}

export function planResume(context: WriteContext, { run }: { run: string }): Plan {
  const draft = steered(context, run);
  if (draft.run.phase === 'succeeded')
    throw new Refusal('invalid', say('workflows.resume-refused-finished'));
  if (draft.run.phase === 'failed')
    throw new Refusal('invalid', say('workflows.resume-refused-failed'));
  draft.emit({
    type: 'status',
    phase: 'active',
    by: context.viewer.id,
    text: say('workflows.resumed-by', { id: context.viewer.id }),
  });
  advance(draft);
  return draft.toPlan(say('workflows.resumed', { run }));
}

export function planCancel(context: WriteContext, { run }: { run: string }): Plan {
  const draft = steered(context, run);
  endRun(
    draft,
    'cancelled',
    say('workflows.cancelled-by', { id: context.viewer.id }),
    context.viewer.id,
  );
  return draft.toPlan(say('workflows.run-cancelled', { run }));
}

/** For a limit that was raised, or a service that is back: the worker tries again at once. */
function liftWait({ viewer }: WriteContext, draft: Draft): Plan {
  if (!seesSessions(viewer)) throw new Refusal('forbidden', say('workflows.restart-host-only'));
  const by = viewer.id;
  const { text } = draft.emit({ type: 'status', by, text: say('workflows.wait-lifted', { by }) });
  draft.keeps.push(keptWait(null));
  return draft.toPlan(text);
}

/** Starts a step over. Whoever held its task or its question is left with a stale token. */
export function planRetry(context: WriteContext, action: ActionOf<'run.retry'>): Plan {
  const stored = requireRun(context.brain, action.run);
  // No other copy is at work on a run that has failed, so whoever retries it takes it over.
  const isLeftOver = stored.phase === 'failed' && holdOf(context.brain, stored) === 'elsewhere';
  const draft = isLeftOver ? takeOver(context, stored) : steered(context, action.run);
  const { run } = draft;
  const failed = run.steps.filter(({ status }) => status === 'failed');
  const state = action.step === undefined ? failed[0] : draft.step(action.step);
  if (!state) throw new Refusal('invalid', say('workflows.retry-refused-no-failure'));
  if (state.status === 'ready' && waitOf(context.brain)) return liftWait(context, draft);
  const retried = action.step === undefined ? failed : [state];
  if (!isRetryable(run, state)) {
    throw new Refusal(
      'invalid',
      say('workflows.retry-refused-status', {
        status: stateName(state.status),
        phase: stateName(run.phase),
      }),
    );
  }
  if (state.status !== 'failed' && isForHostAlone(context.viewer, run, state))
    throw new Refusal('forbidden', say('workflows.restart-host-only'));
  const by = context.viewer.id;
  const text = say('workflows.retried-by', { by });
  if (state.status !== 'failed') {
    draft.withdraw(state.index);
    offer(draft, state.index, text);
  } else {
    if (isFinished(run)) draft.emit({ type: 'status', phase: 'active', by, text });
    for (const { index } of [
      ...retried,
      ...run.steps.filter(({ status }) => status === 'cancelled'),
    ]) {
      draft.emit({ type: 'status', step: index, to: 'pending', by, text });
    }
    advance(draft);
  }
  return draft.toPlan(
    say('workflows.steps-retried', {
      count: retried.length,
      id: run.id,
    }),
  );
}

export function planIntervene(
  context: WriteContext,
  { run, step, note, interrupt }: ActionOf<'run.intervene'>,
): Plan {
  const draft = steered(context, run);
  const summary = describeGuidance(draft.run, step);
  draft.ask(
    {
      kind: 'intervention',
      about: 'guidance',
      title: say('workflows.guidance-from', { id: context.viewer.id }),
      questions: [],
      ladder: simpleLadder(),
    },
    { type: 'intervention', step, by: context.viewer.id, text: note, payload: { note }, interrupt },
    'RESOLVED',
  );
  return draft.toPlan(summary);
}

export function planDeleteWorkflow(
  { brain, viewer }: WriteContext,
  action: ActionOf<'workflow.delete'>,
): Plan {
  const { id, file } = visibleWorkflow(brain, viewer, action.workflow);
  checkRevision(file.path, file, action.revision);
  return {
    summary: say('workflows.deleted-the-workflow', { id }),
    edits: [{ path: file.path, text: null }],
  };
}
