import type { Brain } from '@/lib/brain/brain';
import { repositoryOf } from '@/lib/brain/host';
import { stem } from '@/lib/brain/paths';
import { projectNotesOf } from '@/lib/brain/project-notes';
import type { Run } from '@/lib/brain/runs/run';
import type { Given } from '@/lib/contract/inputs';
import { mayRead } from '../policy';
import { REDACTED, shownData } from '../redaction';
import type { Viewer, Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt, seesStepMemory } from './hidden-steps';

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
    !knowsProject(wholeOf(brain), viewer, project);
  return shownData(viewpoint, { project: isHidden ? REDACTED : (project ?? null), inputs });
}

/** A link knows a project by its note alone: folders belong to the machine. */
export function knowsProject(brain: Brain, viewer: Viewer, name: string): boolean {
  if (viewer.principal.kind !== 'fork' && repositoryOf(brain.host(), name) !== undefined)
    return true;
  return projectNotesOf(brain).some(
    ({ path }) => stem(path) === name && mayRead(brain, viewer, path),
  );
}
