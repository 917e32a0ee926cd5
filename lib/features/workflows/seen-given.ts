import { REDACTED, shownData } from '@/lib/access/redaction';
import type { Viewpoint } from '@/lib/access/viewer';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Given } from '@/lib/contract/inputs';
import type { Run } from './run';
import { knowsProject } from './run-arguments';
import { isHiddenAt, seesStepMemory } from './visibility';

/** Inputs reach every step, so one hidden step hides them. An agent sees those of its own runs. */
export function seesGiven(viewpoint: Viewpoint, run: Run): boolean {
  const { viewer } = viewpoint;
  // In the fork view of their own brain, the person who serves it keeps the owner's id.
  const typedThem = run.by === viewer.id && viewer.principal.kind !== 'owner';
  if (typedThem || (!run.inputs && run.project === undefined)) return true;
  if (!viewer.human) return run.steps.some(seesStepMemory(viewpoint, run));
  return !run.steps.some(({ index }) => isHiddenAt(viewpoint, run, index));
}

export function seenGiven(viewpoint: Viewpoint, run: Run): Given | undefined {
  const { brain, viewer } = viewpoint;
  const { project } = run;
  const inputs = (run.definition.inputs ?? [])
    .map(({ name, label }) => ({ name, label, value: run.inputs?.[name] ?? '' }))
    .filter(({ value }) => value);
  if ((inputs.length === 0 && project === undefined) || !seesGiven(viewpoint, run))
    return undefined;
  const isHidden =
    project !== undefined &&
    viewer.principal.kind === 'fork' &&
    !knowsProject(unfiltered(brain), viewer, project);
  return shownData(viewpoint, { project: isHidden ? REDACTED : (project ?? null), inputs });
}
