import { foreignRecord } from '@/lib/brain/runs/foreign-record';
import { isFinished } from '@/lib/brain/runs/run';
import { runById } from '@/lib/brain/runs/runs';
import type { Arguments, Definition } from '@/lib/brain/workflows/definition';
import { Refusal } from '@/lib/contract/errors';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { notFound } from '../policy';
import type { Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { knowsProject, seesGiven } from './seen-given';
import { visibleWorkflows } from './seen-workflows';

/** How the run would be started anew, or why it cannot be. */
export function repeatOf(
  viewpoint: Viewpoint,
  id: string,
): (Arguments & ({ workflow: string } | { job: Definition })) | Refusal {
  const brain = wholeOf(viewpoint.brain);
  const run = runById(brain, id);
  const record = run ? undefined : foreignRecord(brain, id);
  const workflow = visibleWorkflows(brain, viewpoint.viewer).find((each) =>
    run ? each.id === run.definition.id : [each.id, each.name].includes(record?.workflow ?? ''),
  );
  if (!workflow && !run?.definition.job) return notFound(run ? 'workflow' : 'run');
  if (run ? !isFinished(run) : record?.status === 'running' || record?.status === 'waiting')
    return invalid('workflows.rerun-refused-unfinished');
  if (!run) return { workflow: workflow?.id ?? '' };

  if (run.definition.job && run.landed && !run.landed.revertedBy)
    return invalid('jobs.rerun-refused-landed');
  const { project } = run;
  if (!seesGiven(viewpoint, run)) return forbidden('workflows.rerun-inputs-hidden');
  if (project !== undefined && !knowsProject(brain, viewpoint.viewer, project))
    return invalid('workflows.rerun-project-unavailable');
  if (run.definition.job || !workflow) return { job: run.definition, inputs: run.inputs, project };
  // An input that the workflow has dropped since is no longer asked for.
  const inputs = Object.entries(run.inputs ?? {}).filter(([name]) =>
    workflow.definition.inputs?.some((input) => input.name === name),
  );
  return { workflow: workflow.id, inputs: Object.fromEntries(inputs), project };
}

export function mayRepeat(viewpoint: Viewpoint, id: string): boolean {
  return !viewpoint.viewer.principal.readOnly && !(repeatOf(viewpoint, id) instanceof Refusal);
}
