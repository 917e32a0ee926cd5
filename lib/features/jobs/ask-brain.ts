import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { reviewersOf } from '@/lib/brain/runs/opinions';
import { say } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { beginJob, jobDefinition } from './begin-job';

/** A question is a job that can only read, and that has no folder of the person's. */
export function askBrain(context: WriteContext, action: ActionOf<'run.start'>): Plan {
  const { brain, viewer } = context;
  if (!seesSessions(viewer)) throw forbidden('ask.host-only');
  const { task, model, project, agent, session } = action;
  if (!task || (project ?? agent ?? session) !== undefined) throw invalid('ask.needs-question');
  const fit = reviewersOf(brain).map(({ name }) => name);
  const worker = action.worker ?? fit[0];
  if (!worker || !fit.includes(worker))
    throw invalid('ask.worker-unfit', { worker: worker ?? '', hasWorker: !!worker });
  const job = { ask: true, access: 'read', noRepository: true } as const;
  return {
    ...beginJob(context, jobDefinition({ worker, model }, job), task),
    summary: say('ask.sent'),
  };
}
