import { visibleWorkflow } from '@/lib/access/records/seen-workflows';
import { visibleDiagnostics } from '@/lib/access/seen-diagnostics';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import { slug } from '@/lib/base/text/spelling';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { composeOf } from '@/lib/brain/compose';
import type { Plan } from '@/lib/brain/plan';
import { activeTierOf, isSwitchedOn } from '@/lib/brain/public-facts';
import type { RunEvent } from '@/lib/brain/runs/events';
import { ownRunsOf, remembersRun } from '@/lib/brain/runs/hold';
import { startRun } from '@/lib/brain/runs/run';
import { logPath, RUNS_FOLDER } from '@/lib/brain/runs/runs';
import type { Arguments } from '@/lib/brain/workflows/definition';
import type { Workflow } from '@/lib/brain/workflows/workflows';
import { say, type Text } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { Draft } from '../machine/draft';
import { advance } from '../machine/progress';
import { forkWrote, noteAuthors } from './authors';
import { checkedArguments } from './run-arguments';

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

export function checkStartable(
  { brain, viewer }: WriteContext,
  { id, status, diagnostics }: Workflow,
): void {
  if (status === 'draft') throw invalid('workflows.run-draft-does-not-run', { id });
  if (status === 'invalid') {
    const error = visibleDiagnostics({ brain, viewer }, diagnostics).find(
      ({ severity }) => severity === 'error',
    );
    const cause = error
      ? say('workflows.line', { line: error.line ?? 1, message: error.message })
      : say('workflows.remedy-ask-owner');
    throw invalid('workflows.cannot-run', { id, cause });
  }
}

/** `named` is the project as the runner read it in the file, and `project` as a run spells it. */
function checkDue(brain: Brain, workflow: Workflow, named?: string, project?: string): void {
  const { id } = workflow;
  if (!isSwitchedOn(brain, 'schedule', id)) throw forbidden('workflows.schedule-off', { id });
  if (named !== undefined && !workflow.projects.includes(named))
    throw conflict('workflows.schedule-project-dropped', { id });
  const isUnderWay = ownRunsOf(brain).some(
    (run) =>
      run.definition.id === id &&
      !run.definition.job &&
      (project === undefined || run.project === project),
  );
  if (isUnderWay) throw conflict('workflows.schedule-skipped', { id });
}

export function startWorkflow(
  context: WriteContext,
  action: Arguments & { workflow: string },
): Plan {
  const { brain, viewer } = context;
  const workflow = visibleWorkflow(brain, viewer, action.workflow);
  checkStartable(context, workflow);
  const hasOwner = composeOf(brain).kernelUser;
  const { path } = workflow.file;
  const byFork = forkWrote(brain, path);
  const fromFork = byFork || (hasOwner && viewer.role === 'fork');
  const scheduled = viewer.principal.kind === 'runner';
  const given = checkedArguments(context, workflow, action);
  if (scheduled) checkDue(brain, workflow, action.project, given.project);
  // A schedule is the owner's standing order, unless a fork wrote what it runs.
  const scheduledTier = hasOwner && !fromFork ? undefined : activeTierOf(brain);
  const start = {
    definition: workflow.definition,
    tier: scheduled ? scheduledTier : viewer.tier,
    // A worker has the host's rights and spends their money, whether or not the brain has an owner.
    fromFork: fromFork || !(scheduled || seesSessions(viewer)),
    ...given,
  };
  const plan = begin(context, start, say('workflows.run-started', { id: workflow.id }));
  // Puts back whichever record of the fork's hand has been lost.
  return byFork ? noteAuthors(brain, plan, [{ path, byFork }]) : plan;
}

/** The first line of a run's log, and whatever may start at once. */
export function begin(
  { brain, viewer }: WriteContext,
  start: NonNullable<RunEvent['start']>,
  summary: Text,
): Plan {
  const text =
    viewer.principal.kind === 'runner'
      ? start.definition.job
        ? say('opinions.asked-by-project')
        : say('workflows.started-by-schedule')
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
  const draft = new Draft(brain, startRun(newRunId(brain, start.definition.id), first, start), {
    isNew: true,
  });
  advance(draft);
  return draft.toPlan(summary, { result: { run: draft.run.id } });
}
