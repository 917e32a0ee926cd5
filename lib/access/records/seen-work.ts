import { iso } from '@/lib/base/time';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { openSteps, stepAt, type Run } from '@/lib/brain/runs/run';
import { runById } from '@/lib/brain/runs/runs';
import { NO_OUTPUT, type WorkView } from '@/lib/contract/work';
import type { View } from '../feature';
import { shownData } from '../redaction';
import type { ViewRequest } from '../view';
import { seesSessions } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';

const STEPS_SHOWN = 20;

function endedAttempts(request: ViewRequest, run: Run): WorkView['ended'] {
  const outputs = request.brain.outputs();
  const ended = run.events.flatMap(({ type, step, lease }) => {
    if (type !== 'spawn' || step === undefined || !lease) return [];
    const { status, lease: held } = stepAt(run, step);
    const isAtWork = status === 'running' && held?.token === lease.token;
    const parts = outputs.of(run.id, lease.token)?.parts;
    return parts && !isAtWork && !isHiddenAt(request, run, step) ? [{ step, parts }] : [];
  });
  return ended.slice(-STEPS_SHOWN);
}

/** The steps that a worker has in hand. One that is connected over MCP shows no output. */
export const workView: View<'work'> = (request) => {
  const { brain, viewer, query } = request;
  if (!seesSessions(viewer)) return { steps: [] };
  const atWork = ownRunsOf(wholeOf(brain))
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
    ...(brain.outputs().of(run.id, lease.token) ?? NO_OUTPUT),
  }));
  const id = query.get('run');
  const run = id ? runById(wholeOf(brain), id) : undefined;
  return { steps, ...(run && { ended: endedAttempts(request, run) }) };
};
