import { MOST_NOTICES, NEWS_LIFETIME, pageLink, type Notice } from '@/lib/access/notice';
import { delayedRuns, listedSummary, seenRuns } from '@/lib/access/records/seen-runs';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import type { ListedRun } from '@/lib/brain/plan';
import { JUDGED } from '@/lib/brain/runs/listed-runs';
import { describeWait } from '@/lib/brain/runs/worker-wait';
import { joined, say } from '@/lib/contract/message';

/** One for each worker's wait, however many runs it holds up. */
export function waitsOf(reader: Reader) {
  if (!seesSessions(reader.viewer)) return [];
  const byWorker = groupBy(delayedRuns(reader, MOST_NOTICES), ({ wait }) => wait.worker);
  return [...byWorker.values()].flatMap((delayed) => {
    const { run: oldest, wait } = delayed.at(-1) ?? {};
    if (!oldest || !wait) return [];
    const others = delayed.length - 1;
    return {
      // An overload is waited out in growing steps, and only the first is news.
      id: `wait:${wait.cause}:${wait.cause === 'limit' ? wait.until : oldest.id}`,
      text: joined([
        say('workflows.runs-waiting', { run: oldest.title, others }),
        describeWait(wait),
      ]),
      link: others > 0 ? '/ambient' : pageLink('/ambient', 'run', oldest.id),
      time: wait.since,
      /** A run through which they can all be carried to another worker. */
      carriable: wait.cause === 'limit' ? delayed.find(({ run }) => run.carry)?.run.id : undefined,
    };
  });
}

/** A wait that the host can do something about is in the inbox instead. */
export function waitNotices(reader: Reader): Notice[] {
  return waitsOf(reader).flatMap(({ carriable, ...wait }) =>
    carriable ? [] : { ...wait, kind: 'worker_waits' },
  );
}

/** The runs that lately succeeded or failed, newest first. An answered question is no news. */
export function latelyEnded(reader: Reader): ListedRun[] {
  return seenRuns(reader, { where: `(${JUDGED} OR outcome = 'failed')` })
    .slice(0, MOST_NOTICES)
    .filter(
      ({ endedAt, startedAt }) => !reader.brain.isPast((endedAt ?? startedAt) + NEWS_LIFETIME),
    );
}

export function endNotice(reader: Reader, run: ListedRun): Notice {
  const failed = run.outcome === 'failed' || run.partial;
  const outcome = run.partial ? 'partial' : failed ? 'failed' : 'finished';
  const { workflow } = run;
  const { title, reason } = listedSummary(reader, run);
  return {
    id: `run:${run.id}:${run.endedAt ?? 0}`,
    kind: failed ? 'run_failed' : 'run_finished',
    text: joined([say('workflows.run-ended', { run: title, outcome }), reason], '. '),
    link: pageLink('/ambient', 'run', run.id),
    time: run.endedAt ?? run.startedAt,
    burst: {
      label: say('workflows.runs-ended', { workflow, outcome }),
      link: pageLink('/ambient', 'workflow', workflow),
    },
  };
}

export function runNotices(reader: Reader): Notice[] {
  return latelyEnded(reader).map((run) => endNotice(reader, run));
}
