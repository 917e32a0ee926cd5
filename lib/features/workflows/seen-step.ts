import { holdsHidden } from '@/lib/access/hidden-in';
import { CORE_LABEL } from '@/lib/access/names';
import { mayEdit } from '@/lib/access/policy';
import { shownData } from '@/lib/access/redaction';
import { visibleDiagnostics } from '@/lib/access/seen-diagnostics';
import type { Reader } from '@/lib/access/viewer';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Worded } from '@/lib/contract/message';
import type { PlannedStep, WorkflowView } from '@/lib/contract/views/workflows';
import { titleOf, type Step } from './definition';
import { isHiddenStep } from './visibility';
import { visibleWorkflows, workflowDiagnostics } from './workflows';

export const DIAGRAM_STEPS = 40;

/** A box of the diagram. A hidden step shows its place and its guards, and nothing that was typed. */
export function seenStep(
  reader: Reader,
  step: Step,
  index: number,
  hidden = isHiddenStep(reader, step),
): Worded<PlannedStep> {
  const { id, type, agents, scope, gate, external = false, review = false, onVerdict = {} } = step;
  const harmless = { index, gate: gate ?? null, external, review, locked: hidden };
  if (hidden) {
    return {
      ...harmless,
      id: String(index + 1),
      title: CORE_LABEL,
      type: null,
      agents: [],
      scope: [],
      onVerdict: {},
    };
  }
  return {
    ...harmless,
    ...shownData(reader, {
      id,
      title: titleOf(step),
      type: type ?? null,
      agents,
      scope,
      onVerdict,
    }),
  };
}

/** The workflows whose file the viewer may read. Their hidden steps keep their place. */
export function seenWorkflows(reader: Reader) {
  const brain = unfiltered(reader.brain);
  return visibleWorkflows(brain, reader.viewer).map((workflow) => {
    const { id, file, status, schedule, timeZone, definition, steps, name, description } = workflow;
    const form: WorkflowView['form'] = definition.fanOut
      ? 'fan_out'
      : definition.chain
        ? 'chain'
        : null;
    return {
      id,
      path: file.path,
      revision: file.revision,
      ...shownData(reader, { name, description, inputs: definition.inputs ?? [] }),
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
