import { maskText, withMasksAs } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { deriveEach } from '@/lib/brain/derive';
import type { Run } from '@/lib/brain/runs/run';
import { runsOf } from '@/lib/brain/runs/runs';
import { defaultTitle } from '@/lib/brain/workflows/definition';
import { workflowsOf } from '@/lib/brain/workflows/workflows';
import type { Given } from '@/lib/contract/inputs';
import { perViewer } from '../per-viewer';
import { mayRead } from '../policy';
import { REDACTED, shownData } from '../redaction';
import type { Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { seenGiven, seesGiven } from './seen-given';

const LONGEST_TASK = 80;

/** Credentials are masked before the cut, since half of one would no longer be recognised. */
function oneLine(text: string): string {
  const masked = withMasksAs(maskText(text), '•••').toWellFormed();
  return truncate(masked.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), LONGEST_TASK);
}

/** The name that its file gives the workflow, else the title of its only step, else its id. */
function workflowName(viewpoint: Viewpoint, run: Run): string {
  const brain = wholeOf(viewpoint.brain);
  const { id, chain } = run.definition;
  const workflow = workflowsOf(brain).get(id);
  if (workflow && workflow.name !== id && mayRead(brain, viewpoint.viewer, workflow.file.path))
    return shownData(viewpoint, workflow.name);
  const step = chain?.length === 1 ? run.steps[0]?.step : undefined;
  const isTitled = step && step.title !== defaultTitle(step.id);
  // A step's title may hold the inputs and the project.
  return isTitled && seesGiven(viewpoint, run) && !isHiddenAt(viewpoint, run, 0)
    ? shownData(viewpoint, step.title)
    : id;
}

/** What tells a run from the others of its workflow. A value left at its default does not. */
function taskOf(viewpoint: Viewpoint, run: Run, given: Given | undefined): string {
  const changed = (run.definition.inputs ?? []).flatMap(({ name, options, default: usual }) => {
    const seen = given?.inputs.find((input) => input.name === name);
    return seen && run.inputs?.[name] !== usual ? { ...seen, isChoice: !!options } : [];
  });
  const typed = changed.filter(({ isChoice }) => !isChoice).map(({ value }) => value);
  const choices = changed.map(({ label, value }) => `${label}: ${value}`);
  return (
    oneLine(typed.join(', ')) ||
    oneLine([workflowName(viewpoint, run), ...choices].join(', ')) ||
    run.definition.id
  );
}

function projectAndTask(viewpoint: Viewpoint, run: Run): string {
  const given = seenGiven(viewpoint, run);
  const task = taskOf(viewpoint, run, given);
  return given?.project && given.project !== REDACTED ? `${given.project} · ${task}` : task;
}

/**
 * A run that starts while another of its name is under way takes the first free number. Names are
 * compared as the viewer sees them, so a number tells nothing of an input that is hidden.
 */
function numberedNames(viewpoint: Viewpoint): Map<string, string> {
  const names = new Map<string, string>();
  let underWay: Run[] = [];
  for (const run of runsOf(viewpoint.brain).recent) {
    underWay = underWay.filter(({ endedAt = Infinity }) => endedAt > run.startedAt);
    if (underWay.length > 0) {
      const taken = new Set(
        underWay.map((other) => {
          if (!names.has(other.id)) names.set(other.id, projectAndTask(viewpoint, other));
          return names.get(other.id);
        }),
      );
      const plain = projectAndTask(viewpoint, run);
      let name = plain;
      for (let number = 2; taken.has(name); number++) name = `${plain} (${number})`;
      names.set(run.id, name);
    }
    underWay.push(run);
  }
  return names;
}

/** Two people with the same rights still differ: each sees the inputs that they typed. */
const viewpointsOf = perViewer(() => new Map<string, Viewpoint>());
const numberedNamesOf = deriveEach(numberedNames);

/** "shop · Round the total": what a run is called wherever it shows, for one viewer. */
export function runName({ brain, viewer }: Viewpoint, run: Run): string {
  const viewpoints = viewpointsOf({ brain, viewer });
  const viewpoint = viewpoints.get(viewer.id) ?? { brain: wholeOf(brain), viewer };
  viewpoints.set(viewer.id, viewpoint);
  return numberedNamesOf(viewpoint).get(run.id) ?? projectAndTask(viewpoint, run);
}
