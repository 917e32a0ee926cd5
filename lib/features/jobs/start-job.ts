import type { Planner } from '@/lib/access/feature';
import { agentNamed } from '@/lib/access/names';
import { notFound } from '@/lib/access/policy';
import { knowsProject } from '@/lib/access/records/seen-given';
import { repeatOf } from '@/lib/access/records/seen-repeat';
import { seenBy } from '@/lib/access/seen-brain';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { nameInSettings } from '@/lib/brain/host';
import type { Plan } from '@/lib/brain/plan';
import { reviewersOf } from '@/lib/brain/runs/opinions';
import { jobStateOf } from '@/lib/brain/runs/proof';
import { jobsAbout } from '@/lib/brain/runs/runs';
import { todoIdOf, type GivenTodo } from '@/lib/brain/workflows/definition';
import { packetRefusal, senderOf } from '@/lib/brain/workflows/permits';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { continuingOf } from '@/lib/features/live/continuing';
import { findSessions } from '@/lib/features/live/sessions';
import { findProject, projectOfTodoFile } from '@/lib/features/projects/projects';
import { requireWorker } from '@/lib/features/workflows/steering/carry';
import { startWorkflow } from '@/lib/features/workflows/steering/start';
import { beginJob, jobDefinition } from './begin-job';
import { planConsult } from './consult';
import { givenTodoAt } from './given-todo';

type Start = ActionOf<'run.start'>;

/** As the host's settings spell it, since they say where its repository is. */
function projectNameOf({ brain, viewer }: WriteContext, typed: string): string {
  const known = findProject(seenBy({ brain, viewer }).brain, typed);
  const hasFiles = known && (known.note ?? known.todoFiles[0]);
  const name = nameInSettings(brain.host(), typed) ?? known?.id ?? typed;
  if (hasFiles || knowsProject(brain, viewer, name)) return name;
  throw invalid('workflows.project-not-found', { project: typed });
}

function checkedAgent({ brain, viewer }: WriteContext, name: string): string {
  const agent = agentNamed(brain, viewer, name);
  if (!agent || agent.hidden) throw notFound('agent');
  const refusal = packetRefusal(brain, viewer, senderOf(brain), agent.id, 'SPAWN');
  if (!refusal) return agent.id;
  const cause = viewer.role === 'fork' ? '' : refusal;
  throw forbidden('jobs.agent-refused', { agent: agent.id, cause });
}

function refuseSecondJob(brain: Brain, todo: GivenTodo): void {
  const [run] = jobsAbout(brain, todoIdOf(todo));
  if (run && ['working', 'waiting', 'review', 'approved'].includes(jobStateOf(brain, run)))
    throw conflict('jobs.todo-given-already', { run: run.id });
}

/** A question is a job that can only read, and that has no folder of the person's. */
function askBrain(context: WriteContext, action: Start): Plan {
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

/** Takes a followed session on as a job, in its own folder and with its history. */
function continueSession(context: WriteContext, action: Start & { session: string }): Plan {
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

function startJob(context: WriteContext, action: Start): Plan {
  const todo = action.todo && givenTodoAt(seenBy(context), action.todo);
  if (todo && !action.again) refuseSecondJob(context.brain, todo);
  const named = action.project ?? (todo && projectOfTodoFile(todo.path));
  const project = named === undefined ? undefined : projectNameOf(context, named);
  const step = {
    agents: action.agent === undefined ? [] : [checkedAgent(context, action.agent)],
    worker: action.worker,
    model: action.model,
    review: project === undefined ? undefined : true,
    details: todo && { file: todo.path },
  };
  const definition = jobDefinition(step, { todo, noRepository: action.noRepository });
  return beginJob(context, definition, todo?.title ?? action.task ?? '', project);
}

export const planStart: Planner<'run.start'> = (context, action) => {
  const { workflow, task, todo, inputs, agent, model, worker, session } = action;
  const isMixed = workflow === undefined ? inputs : (agent ?? model ?? worker);
  if ([workflow, task, todo].filter((each) => each !== undefined).length !== 1 || isMixed)
    throw invalid('jobs.start-needs-one');
  if (action.ask) return askBrain(context, action);
  if (session !== undefined) return continueSession(context, { ...action, session });
  // Which workers the host has is not for a link or an agent to learn.
  if (worker && seesSessions(context.viewer)) requireWorker(context.brain.host(), worker);
  return workflow === undefined
    ? startJob(context, action)
    : startWorkflow(context, { ...action, workflow });
};

/** The new run follows the workflow as it is now, and is the run of whoever repeats it. */
export const planAgain: Planner<'run.again'> = (context, { run }) => {
  const repeat = repeatOf(context, run);
  if (repeat instanceof Refusal) throw repeat;
  if ('workflow' in repeat) return startWorkflow(context, repeat);
  const { job: definition, inputs, project } = repeat;
  const { session, opinionOn, ask } = definition.job ?? {};
  const { worker, model } = definition.chain?.[0] ?? {};
  if (ask) return askBrain(context, { type: 'run.start', task: inputs?.task, worker, model });
  if (opinionOn)
    return planConsult(context, { type: 'run.consult', run: opinionOn.run, worker, model });
  if (session) return continueSession(context, { type: 'run.start', session, task: inputs?.task });
  if (definition.job?.todo) refuseSecondJob(context.brain, definition.job.todo);
  return beginJob(context, definition, inputs?.task ?? '', project);
};
