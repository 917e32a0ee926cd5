import type { View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { isSwitchedOn, layer0Of } from '@/lib/brain/public-facts';
import { requireIndexed } from '@/lib/brain/record-kind';
import { awaitsBudget } from '@/lib/brain/runs/budget';
import { folderOfSession } from '@/lib/brain/runs/continued';
import { noteOf, unreadBy } from '@/lib/brain/runs/guidance';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { lastAnswer } from '@/lib/brain/runs/permissions';
import { lacksRepository, placeOf } from '@/lib/brain/runs/place';
import { awaitsClearance, openSteps } from '@/lib/brain/runs/run';
import { taskId } from '@/lib/brain/runs/runs';
import { accessOf, workerOf } from '@/lib/brain/runs/worker-choice';
import { waitOf } from '@/lib/brain/runs/worker-wait';
import { unfiltered } from '@/lib/brain/unfiltered';
import { builtInAmong, candidatesFor } from '@/lib/brain/workflows/permits';
import { workflowsOf } from '@/lib/brain/workflows/workflows';
import { briefingText } from '@/lib/contract/briefing-text';
import { awaitsSummary, briefingsOf } from '@/lib/features/briefings/briefing-log';
import { nextBriefingAt } from '@/lib/features/briefings/schedule';
import { distillationOf } from '@/lib/features/distillation/distillation';
import { choresOf } from '@/lib/features/jobs/chores';
import { opinionsDue } from '@/lib/features/jobs/consult';
import { hasFindings, SCRIBE } from '@/lib/features/learning/scribe';
import { trialAgendaOf } from '@/lib/features/trials/trial-agenda';
import { nextDeadlineOf } from '@/lib/features/workflows/machine/deadlines';
import { scheduledProjects } from '@/lib/features/workflows/steering/schedule-obstacles';
import { packetsToSummarize, waitsForSummary } from '@/lib/features/workflows/tasks/packet-summary';

const READY_PER_RUN = 16;

/** The runner works for no viewer: it needs every run, and it shows them to nobody. */
function unfilteredForRunner({ brain, viewer }: Reader): Brain {
  if (viewer.principal.kind !== 'runner') throw notFound('view');
  return unfiltered(brain);
}

export const agendaView: View<'agenda'> = (reader) => {
  const brain = unfilteredForRunner(reader);
  // With some runs unread, the runner would take their work trees for left over.
  requireIndexed(brain);
  const unfinished = ownRunsOf(brain);
  const ready = unfinished
    .filter((run) => run.phase === 'active' && !awaitsBudget(run))
    .flatMap((run) =>
      openSteps(run)
        .filter((state) => state.status === 'ready' && !waitsForSummary(brain, run, state))
        .flatMap((state) => {
          const { index, step } = state;
          const { agents, blocked } = candidatesFor(brain, run, step);
          const builtIn = builtInAmong(brain, agents);
          if (blocked || (!builtIn && awaitsClearance(run))) return [];
          if (!builtIn && lacksRepository(brain, run)) return [];
          if (!builtIn && run.executor === 'cleared' && waitOf(brain, run, state)) return [];

          return [
            {
              task: taskId(run, index),
              agent: builtIn ?? agents[0] ?? null,
              builtIn: !!builtIn,
              worker: workerOf(brain, run, state),
              access: accessOf(run),
              folder: folderOfSession(brain, run.definition.job?.session),
              place: builtIn ? undefined : placeOf(brain, run),
              timeoutSeconds: step.timeoutSeconds ?? null,
            },
          ];
        })
        .slice(0, READY_PER_RUN),
    );
  const leased = unfinished.flatMap((run) =>
    openSteps(run).flatMap(({ index, status, lease }) =>
      status === 'running' && lease?.holder === reader.viewer.id
        ? [{ run, index, task: taskId(run, index), token: lease.token }]
        : [],
    ),
  );
  const held = leased.map(({ task, token }) => ({ task, token }));
  const answers = leased.flatMap(({ run, index }) => lastAnswer(run, index));
  const guidance = leased.flatMap(({ run, index, task }) =>
    unreadBy(run, index).map((event) => ({
      task,
      seq: event.seq,
      note: noteOf(brain, run, event),
      interrupt: event.interrupt ?? false,
    })),
  );
  const schedules = [...workflowsOf(brain).values()].flatMap((workflow) => {
    const { id, status, schedule: cron, timeZone } = workflow;
    if (!cron || status !== 'ready' || !isSwitchedOn(brain, 'schedule', id)) return [];
    return scheduledProjects(workflow).map((project) => ({
      workflow: id,
      cron,
      timeZone,
      project,
    }));
  });
  const projectRuns = unfinished.flatMap(({ id, project }) => (project === undefined ? [] : [id]));
  const underWay = { held, answers, guidance, projectRuns };
  const nothingDue = {
    ready: [],
    scribeDue: false,
    opinionsDue: [],
    nextDeadline: null,
    schedules: [],
  };
  if (layer0Of(brain).halt) return { ...underWay, ...nothingDue };
  const deadline = Math.min(nextDeadlineOf(brain), nextBriefingAt(brain));
  const scribeDue = isSwitchedOn(brain, 'agent', SCRIBE) && hasFindings(brain);
  return {
    ...underWay,
    ready,
    scribeDue,
    opinionsDue: opinionsDue(brain),
    nextDeadline: Number.isFinite(deadline) ? deadline : null,
    schedules,
  };
};

export const modelAgendaView: View<'model-agenda'> = (reader) => {
  const brain = unfilteredForRunner(reader);
  if (layer0Of(brain).halt) return { briefings: [], packets: [], job: null };
  const { running, distilled } = distillationOf(brain);
  const progress = Object.fromEntries(
    [...distilled].map(([fingerprint, { to }]) => [fingerprint, to]),
  );
  return {
    briefings: briefingsOf(brain)
      .filter((briefing) => awaitsSummary(brain, briefing))
      .map(({ id, sections }) => ({ id, text: briefingText(sections) })),
    packets: packetsToSummarize(brain),
    job: running
      ? {
          id: running.id,
          model: running.model,
          extract: running.extract,
          distilled: progress,
          folder: brain.host().settings.transcripts,
        }
      : null,
  };
};

export const choresView = (reader: Reader) => choresOf(unfilteredForRunner(reader));

export const trialAgendaView = (reader: Reader) => trialAgendaOf(unfilteredForRunner(reader));
