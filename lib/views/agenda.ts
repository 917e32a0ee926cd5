import { layer0Of } from '@/lib/constitution/layer0';
import type { Agenda } from '@/lib/contract/views/ambient';
import { findingsOf, SCRIBE } from '@/lib/learning/scribe';
import { notFound } from '@/lib/policy/policy';
import { briefingScheduleOf } from '@/lib/proactive/briefings';
import { awaitsClearance, builtInAmong } from '@/lib/runs/claim-task';
import { nextDeadlineOf } from '@/lib/runs/deadlines';
import { candidatesFor } from '@/lib/runs/permits';
import { openSteps } from '@/lib/runs/run';
import { runsOf, taskId } from '@/lib/runs/runs';
import { isSwitchedOn } from '@/lib/workflows/switches';
import { workflowsOf } from '@/lib/workflows/workflows';
import type { ViewRequest } from './view';

const READY_PER_RUN = 16;

export function agendaView({ brain, viewer }: ViewRequest): Agenda {
  if (viewer.principal.kind !== 'runner') throw notFound('view');
  const { unfinished } = runsOf(brain);
  const ready = unfinished
    .filter(({ phase }) => phase === 'active')
    .flatMap((run) =>
      openSteps(run)
        .filter(({ status }) => status === 'ready')
        .flatMap(({ index, step }) => {
          const { agents, blocked } = candidatesFor(brain, run, step);
          const builtIn = builtInAmong(brain, agents);
          if (blocked || (!builtIn && awaitsClearance(run))) return [];
          const agent = builtIn ?? agents[0] ?? null;
          return [
            {
              task: taskId(run, index),
              agent,
              builtIn: !!builtIn,
              timeoutSeconds: step.timeoutSeconds ?? null,
            },
          ];
        })
        .slice(0, READY_PER_RUN),
    );
  const held = unfinished.flatMap((run) =>
    openSteps(run).flatMap(({ index, status, lease }) =>
      status === 'running' && lease?.holder === viewer.id
        ? [{ task: taskId(run, index), token: lease.token }]
        : [],
    ),
  );
  const schedules = [...workflowsOf(brain).values()].flatMap(({ id, status, schedule }) =>
    schedule && status === 'ready' && isSwitchedOn(brain, 'schedule', id)
      ? [{ workflow: id, cron: schedule }]
      : [],
  );
  if (layer0Of(brain).halt)
    return { ready: [], held, scribeDue: false, nextDeadline: null, schedules: [] };
  const deadline = Math.min(nextDeadlineOf(brain), briefingScheduleOf(brain).dueAt ?? Infinity);
  const scribeDue = isSwitchedOn(brain, 'agent', SCRIBE) && findingsOf(brain).length > 0;
  return {
    ready,
    held,
    scribeDue,
    nextDeadline: Number.isFinite(deadline) ? deadline : null,
    schedules,
  };
}
