import { MOST_NOTICES, NEWS_LIFETIME, pageLink, type Notice } from '@/lib/access/notice';
import {
  answerableQuestions,
  delayedRuns,
  heldRuns,
  listedSummary,
  runsWithoutWorker,
  seenRuns,
} from '@/lib/access/records/seen-runs';
import { seenWorkerWait } from '@/lib/access/records/seen-wait';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Reader } from '@/lib/access/viewer';
import { SECOND } from '@/lib/base/time';
import { JUDGED } from '@/lib/brain/runs/listed-runs';
import { describeWait } from '@/lib/brain/runs/worker-wait';
import { joined, say } from '@/lib/contract/message';

/** An agent that looks for tasks now and then takes a new run's step without anyone being called. */
const WORKER_NOTICE_DELAY = 10 * SECOND;

export function questionNotices(reader: Reader): Notice[] {
  return answerableQuestions(reader, MOST_NOTICES).map(({ question, level, isWithheld }) => {
    const { id, runTitle, workflow, title, openedAt } = question;
    return {
      // A question that goes up a level is news again.
      id: `question:${id}${level > 0 ? `@${level}` : ''}`,
      kind: 'question',
      text: say('workflows.question-notice', { run: runTitle, title }),
      storedText: isWithheld
        ? say('workflows.answer-awaited-notice', { run: runTitle })
        : undefined,
      link: pageLink('/ambient', 'interaction', id),
      awaits: true,
      time: Date.parse(openedAt),
      burst: { label: say('workflows.questions-in', { workflow }), link: '/ambient' },
    };
  });
}

export function runNotices(reader: Reader): Notice[] {
  return seenRuns(reader, { where: JUDGED })
    .slice(0, MOST_NOTICES)
    .filter(
      ({ endedAt, startedAt }) => !reader.brain.isPast((endedAt ?? startedAt) + NEWS_LIFETIME),
    )
    .map((run) => {
      const failed = run.outcome === 'failed' || run.partial;
      const outcome = run.partial ? 'partial' : failed ? 'failed' : 'finished';
      const { workflow } = run;
      const { title, reason } = listedSummary(reader, run);
      return {
        id: `run:${run.id}:${run.endedAt ?? 0}`,
        kind: failed ? 'run_failed' : 'run_finished',
        text: joined([say('workflows.run-ended', { run: title, outcome }), reason], '. '),
        link: pageLink('/ambient', 'run', run.id),
        awaits: false,
        time: run.endedAt ?? run.startedAt,
        burst: {
          label: say('workflows.runs-ended', { workflow, outcome }),
          link: pageLink('/ambient', 'workflow', run.workflow),
        },
      };
    });
}

export function holdNotices(reader: Reader): Notice[] {
  return heldRuns(reader, MOST_NOTICES)
    .filter(({ hold, canTakeOver }) => hold !== 'elsewhere' || canTakeOver)
    .map(({ id, title, hold, reason, startedAt }) => ({
      id: `hold:${id}:${hold}`,
      kind: 'question',
      text: say('workflows.is-held-back', { run: title, reason }),
      link: pageLink('/ambient', 'run', id),
      awaits: true,
      time: startedAt ? Date.parse(startedAt) : undefined,
      burst: { label: say('workflows.held-burst-label'), link: '/ambient' },
    }));
}

/** One for the whole wait, however many runs it holds up. */
export function waitNotices(reader: Reader): Notice[] {
  const wait = seenWorkerWait(reader);
  const runs = wait ? delayedRuns(reader, MOST_NOTICES) : [];
  const oldest = runs.at(-1);
  if (!wait || !oldest) return [];
  const others = runs.length - 1;
  return [
    {
      // An overload is waited out in growing steps, and only the first is news.
      id: `wait:${wait.cause}:${wait.cause === 'limit' ? wait.until : oldest.id}`,
      kind: 'worker_waits',
      text: joined([
        say('workflows.runs-waiting', { run: oldest.title, others }),
        describeWait(wait),
      ]),
      link: others > 0 ? '/ambient' : pageLink('/ambient', 'run', oldest.id),
      awaits: false,
      time: wait.since,
    },
  ];
}

/** For the person who serves the brain, since nobody else can choose a worker. */
export function workerNotices(reader: Reader): Notice[] {
  if (!seesSessions(reader.viewer)) return [];
  return runsWithoutWorker(reader, MOST_NOTICES)
    .filter(({ since }) => reader.brain.isPast(since + WORKER_NOTICE_DELAY))
    .map(({ id, title, since }) => ({
      id: `worker:${id}`,
      kind: 'question',
      text: say('workflows.no-worker-notice', { run: title }),
      link: pageLink('/ambient', 'run', id),
      awaits: true,
      time: since,
      burst: { label: say('workflows.no-worker-burst-label'), link: '/ambient' },
    }));
}
