import type { Brain } from '@/lib/brain/brain';
import { usesProject } from '@/lib/brain/workflows/definition';
import { workflowDiagnostics, workflowsOf, type Workflow } from '@/lib/brain/workflows/workflows';
import type { WorkflowView } from '@/lib/contract/views/workflows';
import { holdsHidden } from '../hidden-in';
import { mayEdit, mayRead, notFound } from '../policy';
import { shownData } from '../redaction';
import { visibleDiagnostics } from '../seen-diagnostics';
import type { Reader, Viewer } from '../viewer';
import { wholeOf } from '../whole';
import { seenStep } from './seen-step';

export function visibleWorkflows(brain: Brain, viewer: Viewer): Workflow[] {
  return [...workflowsOf(brain).values()].filter(({ file }) => mayRead(brain, viewer, file.path));
}

/** By file name, or else by the name inside. */
export function visibleWorkflow(brain: Brain, viewer: Viewer, name: string): Workflow {
  const workflows = visibleWorkflows(brain, viewer);
  const workflow =
    workflows.find(({ id }) => id === name) ?? workflows.find((each) => each.name === name);
  if (!workflow) throw notFound('workflow');
  return workflow;
}

/** With their hidden steps, as a run would get them. For judging whether one can start, not for showing. */
export const unfoldedWorkflows = ({ brain, viewer }: Reader) =>
  visibleWorkflows(wholeOf(brain), viewer);

export const DIAGRAM_STEPS = 40;

/** The workflows whose file the viewer may read. Their hidden steps keep their place. */
export function seenWorkflows(reader: Reader) {
  const brain = wholeOf(reader.brain);
  return visibleWorkflows(brain, reader.viewer).map((workflow) => {
    const { id, file, status, schedule, timeZone, definition, steps, name, description } = workflow;
    const { projects } = workflow;
    const form: WorkflowView['form'] = definition.fanOut
      ? 'fan_out'
      : definition.chain
        ? 'chain'
        : null;
    return {
      id,
      path: file.path,
      revision: file.revision,
      ...shownData(reader, { name, description, projects, inputs: definition.inputs ?? [] }),
      usesProject: usesProject(definition),
      form,
      status,
      concurrency: definition.fanOut ? definition.concurrency : 1,
      cron: schedule,
      timeZone,
      steps: steps.slice(0, DIAGRAM_STEPS).map((step, index) => seenStep(reader, step, index)),
      stepCount: steps.length,
      deletable:
        mayEdit(brain, reader.viewer, file.path) &&
        !holdsHidden({ brain, viewer: reader.viewer }, file),
      diagnostics: visibleDiagnostics(reader, workflowDiagnostics(brain, workflow)),
    };
  });
}

export type SeenWorkflow = ReturnType<typeof seenWorkflows>[number];
