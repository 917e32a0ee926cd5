import { MOST_NOTICES, pageLink, type OpenDecision } from '@/lib/access/notice';
import { verdictInBrief } from '@/lib/access/records/seen-proof';
import {
  answerableQuestions,
  heldRuns,
  runsWithoutWorker,
  seenRun,
} from '@/lib/access/records/seen-runs';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import { SECOND } from '@/lib/base/time';
import { allOf, say } from '@/lib/contract/message';
import { endNotice, latelyEnded, waitsOf } from './notices';

/** An agent that looks for tasks now and then takes a new run's step without anyone being called. */
const WORKER_NOTICE_DELAY = 10 * SECOND;

function aboutRun(reader: Reader, id: string) {
  const project = seenRun(reader, id)?.given?.project;
  return { subject: id, run: id, project, link: pageLink('/ambient', 'run', id), isBlocking: true };
}

export function questionsToAnswer(reader: Reader): OpenDecision[] {
  return answerableQuestions(reader, MOST_NOTICES).map(({ question, level, isWithheld }) => {
    const { id, run, runTitle, openedAt, endsInLanding } = question;
    const link = pageLink('/ambient', 'interaction', id);
    const title = say('workflows.question-notice', { run: runTitle, title: question.title });
    return {
      ...aboutRun(reader, run),
      // A question that goes up a level is news again.
      id: `question:${id}${level > 0 ? `@${level}` : ''}`,
      kind: 'question',
      asks: question.tool
        ? 'permission'
        : (['authorization', 'review'] as const).find((each) => each === question.kind),
      title,
      storedTitle: isWithheld ? say('workflows.answer-awaited-notice', { run: runTitle }) : title,
      subject: id,
      detail: endsInLanding ? verdictInBrief(reader, run) : undefined,
      link: endsInLanding ? `${link}&run=${encodeURIComponent(run)}` : link,
      time: Date.parse(openedAt),
    };
  });
}

export function runsHeldBack(reader: Reader): OpenDecision[] {
  return heldRuns(reader, MOST_NOTICES)
    .filter(({ hold, canTakeOver }) => (hold === 'elsewhere' ? canTakeOver : reader.viewer.human))
    .map(({ id, title: run, hold, reason, startedAt }) => {
      const title = say('workflows.is-held-back', { run, reason });
      return {
        ...aboutRun(reader, id),
        id: `hold:${id}:${hold}`,
        kind: 'question',
        title,
        storedTitle: title,
        time: startedAt ? Date.parse(startedAt) : undefined,
      };
    });
}

/** For the person who serves the brain, since nobody else can choose a worker. */
export function runsNeedingWorker(reader: Reader): OpenDecision[] {
  if (!seesSessions(reader.viewer)) return [];
  return runsWithoutWorker(reader, MOST_NOTICES)
    .filter(({ since }) => reader.brain.isPast(since + WORKER_NOTICE_DELAY))
    .map(({ id, title: run, since, switches }) => {
      const title =
        switches.length > 0
          ? say('workflows.switched-off-notice', { run, agents: allOf(switches) })
          : say('workflows.no-worker-notice', { run });
      const kind = 'question';
      return {
        ...aboutRun(reader, id),
        id: `worker:${id}`,
        kind,
        title,
        storedTitle: title,
        time: since,
      };
    });
}

/** Of the runs of one workflow with the same name, only the latest is worth trying again. */
export function runsToRetry(reader: Reader): OpenDecision[] {
  const ended = latelyEnded(reader);
  const failing = new Set(ended.flatMap((run) => (run.outcome === 'failed' ? run.workflow : [])));
  const alike = groupBy(
    ended.filter(({ workflow }) => failing.has(workflow)),
    ({ id, workflow }) => `${workflow} ${seenRun(reader, id)?.title}`,
  );
  return [...alike.values()].flatMap(([latest]) => {
    const run = latest?.outcome === 'failed' && seenRun(reader, latest.id);
    if (!run || run.wasRejected || !run.summary().canSteer) return [];
    const { id, text, time } = endNotice(reader, latest);
    return {
      ...aboutRun(reader, run.id),
      id,
      kind: 'run_failed',
      title: text,
      storedTitle: say('workflows.run-ended', { run: run.title, outcome: 'failed' }),
      time,
      isBlocking: false,
      isDismissible: true,
    };
  });
}

export function workToCarry(reader: Reader): OpenDecision[] {
  return waitsOf(reader).flatMap(({ carriable, id, text, time }) => {
    if (!carriable) return [];
    return {
      ...aboutRun(reader, carriable),
      id,
      kind: 'carry',
      title: text,
      storedTitle: say('workflows.worker-waits-summary'),
      time,
      isDismissible: true,
    };
  });
}
