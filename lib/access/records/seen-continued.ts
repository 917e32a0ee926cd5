import { jobOfSession, sessionKeyOf } from '@/lib/brain/runs/continued';
import { isFinished } from '@/lib/brain/runs/run';
import { runsWhere } from '@/lib/brain/runs/runs';
import { MOST_NOTICES } from '../notice';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';

/** When the person last wrote to a session through a job. If that went to a copy, its transcript does not tell. */
export function lastContinuedAt({ brain, viewer }: Reader, session: string): number {
  const run = seesSessions(viewer) ? jobOfSession(wholeOf(brain), session) : undefined;
  const said = run?.events.findLast(({ type }) => type === 'intervention') ?? run?.events[0];
  return said?.at ?? 0;
}

/** Whether an unfinished job works in this session, which may be the copy of the one that it was given. */
export function isHeldByJob({ brain, viewer }: Reader, session: string): boolean {
  if (!seesSessions(viewer)) return false;
  // In English: this is SQL.
  const where = `todo GLOB ? ORDER BY startedAt DESC LIMIT ${MOST_NOTICES}`;
  return runsWhere(wholeOf(brain), where, sessionKeyOf('*')).some(
    (run) => !isFinished(run) && run.events.some(({ conversation }) => conversation === session),
  );
}
