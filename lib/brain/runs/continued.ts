import type { Brain } from '../brain';
import { noteOf } from './guidance';
import type { Run } from './run';
import { jobsAbout } from './runs';

// All in English: the model reads these, and the rest is SQL.

const CUT_OFF =
  'You were cut off before you had answered. Check what was done: a tool call that has no result may not have run. What was asked:';

/** In the index, a job that continues a session stands where a to-do's would. */
export const sessionKeyOf = (session: string) => `session:${session}`;

export function jobOfSession(brain: Brain, session: string): Run | undefined {
  return jobsAbout(brain, sessionKeyOf(session))[0];
}

export function folderOfSession(brain: Brain, session: string | undefined): string | undefined {
  return session === undefined ? undefined : brain.live().digests(session)[0]?.folder;
}

/** A process has the conversation, and would mix its own turns with ours. */
export function isOpenElsewhere(brain: Brain, session: string): boolean {
  const status = brain.live().presence.get(session)?.status;
  return status !== undefined && status !== 'ended';
}

/** All that the person has said since the worker last answered, as their next message. */
export function nextMessageOf(brain: Brain, run: Run): string {
  const answered = run.events.findLastIndex(({ type }) => ['return', 'escalate'].includes(type));
  const since = run.events.slice(answered + 1);
  const said = since
    .filter(({ type, allowed }) => type === 'intervention' || (type === 'decision' && !allowed))
    .map((event) => noteOf(brain, run, event));
  const wasCutOff = since.some(({ conversation }) => conversation);
  return [wasCutOff && CUT_OFF, answered === -1 && run.inputs?.task, ...said]
    .filter(Boolean)
    .join('\n\n');
}
