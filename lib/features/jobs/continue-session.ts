import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { forbidden, invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { continuingOf } from '@/lib/features/live/continuing';
import { findSessions } from '@/lib/features/live/sessions';
import { beginJob, jobDefinition } from './begin-job';

/** Takes a followed session on as a job, in its own folder and with its history. */
export function continueSession(
  context: WriteContext,
  action: ActionOf<'run.start'> & { session: string },
): Plan {
  const { session: id, task, agent, project, worker, model } = action;
  if (!seesSessions(context.viewer)) throw forbidden('jobs.continue-host-only');
  const reader = seenBy(context);
  const [session] = findSessions(reader.brain, { id });
  if (!session) throw notFound('session');
  if (!task || agent !== undefined || (worker ?? session.program) !== session.program)
    throw invalid('jobs.continue-needs-task');
  const { refusal } = continuingOf(reader, session);
  if (refusal) throw new Refusal('conflict', refusal);
  const job = { session: id, access: 'ask', noRepository: true } as const;
  const definition = jobDefinition({ worker: session.program, model }, job);
  return beginJob(context, definition, task, project ?? session.project);
}
