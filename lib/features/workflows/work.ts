import { shownData } from '@/lib/access/redaction';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { ViewRequest } from '@/lib/access/view';
import type { WriteContext } from '@/lib/access/viewer';
import { iso } from '@/lib/base/text/time';
import type { Plan } from '@/lib/brain/plan';
import { unfiltered } from '@/lib/brain/unfiltered';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { NO_OUTPUT, type WorkView } from '@/lib/contract/work';
import type { ActionOf } from '@/lib/contract/write';
import { ownRunsOf } from './hold';
import { branchPlaceOf } from './projects';
import { openSteps } from './run';
import { requireRun, runOwning } from './runs';
import { fenced } from './signal-task';
import { isHiddenAt } from './visibility';

const STEPS_SHOWN = 20;

export function planBranch(context: WriteContext, action: ActionOf<'task.branch'>): Plan {
  return fenced(context, action, 'branch', (draft, { index }) => {
    if (draft.run.project === undefined)
      throw new Refusal('invalid', say('workflows.run-no-project-no'));
    const branch = { name: action.branch, base: action.base };
    draft.emit({
      type: 'status',
      step: index,
      text: say('workflows.works-on', { name: branch.name }),
      branch,
    });
    return draft.toPlan(say('workflows.gave-run-branch'));
  });
}

/** It needs no lease: a cancelled attempt's work is committed too. */
export function planCommit(
  { brain }: WriteContext,
  { run, token, work }: ActionOf<'run.commit'>,
): Plan {
  const place = branchPlaceOf(brain, requireRun(brain, run));
  if (!place) throw new Refusal('invalid', say('workflows.run-no-project-no'));
  return {
    summary: say('branch.commit-recorded'),
    work: { type: 'commit', run, token, place, work },
  };
}

export function planShow(
  { brain, viewer }: WriteContext,
  { task, token, output }: ActionOf<'task.show'>,
): Plan {
  const run = runOwning(brain, task);
  if (
    !run ||
    !openSteps(run).some(({ lease }) => lease?.token === token && lease.holder === viewer.id)
  )
    throw new Refusal('stale_token', say('workflows.task-no-longer-yours'));
  return { summary: say('workflows.showed-steps-output'), host: { output: { token, output } } };
}

/** The steps that a worker has in hand. One that is connected over MCP shows no output. */
export function workView(request: ViewRequest): WorkView {
  const { brain, viewer, query } = request;
  if (!seesSessions(viewer)) return { steps: [] };
  const atWork = ownRunsOf(unfiltered(brain))
    .filter(({ id }) => id === (query.get('run') ?? id))
    .flatMap((run) =>
      openSteps(run).flatMap(({ index, step, status, lease }) =>
        status === 'running' && lease && !isHiddenAt(request, run, index)
          ? [{ run, index, title: step.title, lease }]
          : [],
      ),
    );
  const steps = atWork.slice(0, STEPS_SHOWN).map(({ run, index, title, lease }) => ({
    run: run.id,
    workflow: run.definition.id,
    step: index,
    ...shownData(request, { title, agent: lease.agent }),
    startedAt: iso(
      run.events.find((event) => event.lease?.token === lease.token)?.at ?? run.startedAt,
    ),
    ...(brain.outputs().get(lease.token) ?? NO_OUTPUT),
  }));
  return { steps };
}
