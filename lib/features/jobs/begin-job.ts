import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import type { Definition, Step } from '@/lib/brain/workflows/definition';
import { say } from '@/lib/contract/message';
import { begin } from '@/lib/features/workflows/steering/start';

/** The task is an input, so that it stays text and is hidden wherever inputs are. */
export function jobDefinition(
  step: Partial<Step>,
  job: NonNullable<Definition['job']>,
): Definition {
  return {
    id: 'job',
    concurrency: 1,
    // In English: a run stores it with its definition.
    inputs: [{ name: 'task', label: 'Task', required: true }],
    chain: [{ id: '1', title: '{{inputs.task}}', scope: [], agents: [], ...step }],
    job,
  };
}

export function beginJob(
  context: WriteContext,
  definition: Definition,
  task: string,
  project?: string,
) {
  const { viewer } = context;
  // A worker has the host's rights and spends their money.
  const start = { definition, tier: viewer.tier, fromFork: !seesSessions(viewer) };
  return begin(context, { ...start, inputs: { task }, project }, say('jobs.started'));
}
