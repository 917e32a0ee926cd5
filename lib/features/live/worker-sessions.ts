import { isHiddenAt } from '@/lib/access/records/hidden-steps';
import { runName } from '@/lib/access/records/run-name';
import { seenGiven } from '@/lib/access/records/seen-given';
import type { Reader } from '@/lib/access/viewer';
import { countBefore } from '@/lib/base/lists';
import { MINUTE } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { Run } from '@/lib/brain/runs/run';
import { runById, runShelf, runsOf } from '@/lib/brain/runs/runs';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { ClaudeSession } from './sessions';

const recentByConversationOf = derive(
  (brain) =>
    new Map(
      runsOf(brain).recent.flatMap((run) =>
        run.events.flatMap(({ conversation }) => (conversation ? [[conversation, run]] : [])),
      ),
    ),
);

/** Newest first, each with the last end among it and all older ones, where a search can stop. */
const oldRunsOf = derive((brain) => {
  let lastEnd = 0;
  return [...brain.settled(runShelf).all]
    .filter(({ foreign }) => !foreign)
    .reverse()
    .map(({ id, startedAt, endedAt = startedAt }) => {
      lastEnd = Math.max(lastEnd, endedAt);
      return { id, startedAt, endedAt, lastEnd };
    })
    .reverse();
});

/** Of old runs, only the logs of those that were under way when the session began are opened. */
function findRun(brain: Brain, { id, startedAt }: ClaudeSession): Run | undefined {
  const recent = recentByConversationOf(brain).get(id);
  if (recent) return recent;
  const old = oldRunsOf(brain);
  const [from, to] = [startedAt - MINUTE, startedAt + MINUTE];
  let index = countBefore(old.length, (at) => (old[at]?.startedAt ?? 0) > to);
  for (let listed = old[index]; listed && listed.lastEnd >= from; listed = old[++index]) {
    const run = listed.endedAt >= from ? runById(brain, listed.id) : undefined;
    if (run?.events.some(({ conversation }) => conversation === id)) return run;
  }
  return undefined;
}

/** A worker's session with the name and the project of its run. Any other stays as it is. */
export function withItsRun(reader: Reader, session: ClaudeSession): ClaudeSession {
  const run = session.main.byWorker ? findRun(unfiltered(reader.brain), session) : undefined;
  if (!run) return session;
  const { step } = run.events.find(({ conversation }) => conversation === session.id) ?? {};
  if (isHiddenAt(reader, run, step)) return session;
  return {
    ...session,
    inBrain: true,
    project: seenGiven(reader, run)?.project ?? undefined,
    run: { id: run.id, title: runName(reader, run) },
  };
}
