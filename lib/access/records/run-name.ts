import { maskText, withMasksAs } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { DAY } from '@/lib/base/time';
import { deriveEach } from '@/lib/brain/derive';
import { reviewerName } from '@/lib/brain/runs/opinions';
import type { Run } from '@/lib/brain/runs/run';
import { runsUnderWayAt } from '@/lib/brain/runs/runs';
import { defaultTitle } from '@/lib/brain/workflows/definition';
import { workflowsOf } from '@/lib/brain/workflows/workflows';
import { perViewer } from '../per-viewer';
import { mayRead } from '../policy';
import { REDACTED, shownData } from '../redaction';
import type { Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt } from './hidden-steps';
import { seenGiven, seesGiven } from './seen-given';

const LONGEST_TASK = 80;
/** Runs further apart than this, or with more between them, may have the same name. */
const LONGEST_OVERLAP = 30 * DAY;
const MOST_AT_ONCE = 50;

/** Credentials are masked before the cut, since half of one would no longer be recognised. */
function oneLine(text: string): string {
  const masked = withMasksAs(maskText(text), '•••').toWellFormed();
  return truncate(masked.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), LONGEST_TASK);
}

/** The name that its file gives the workflow, else the title of its only step, else its id. */
function workflowName(viewpoint: Viewpoint, run: Run): string {
  const brain = wholeOf(viewpoint.brain);
  const { id, chain } = run.definition;
  if (run.definition.job) return id;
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
export function taskOf(viewpoint: Viewpoint, run: Run, given = seenGiven(viewpoint, run)): string {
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
  // A second opinion has the task of the work that it reads.
  const reviewer =
    given && run.definition.job?.opinionOn && reviewerName(wholeOf(viewpoint.brain), run);
  const task = taskOf(viewpoint, run, given) + (reviewer ? ` (${reviewer})` : '');
  return given?.project && given.project !== REDACTED ? `${given.project} · ${task}` : task;
}

/**
 * A run that starts while another of its name is under way takes the first free number. Names are
 * compared as the viewer sees them, so a number tells nothing of an input that is hidden.
 */
function numberedName(whole: Viewpoint, run: Run, nameOf: (other: Run) => string): string {
  const underWay = runsUnderWayAt(whole.brain, run, run.startedAt - LONGEST_OVERLAP, MOST_AT_ONCE);
  const plain = projectAndTask(whole, run);
  const taken = underWay.filter((other) => projectAndTask(whole, other) === plain).map(nameOf);
  let name = plain;
  for (let number = 2; taken.includes(name); number++) name = `${plain} (${number})`;
  return name;
}

/** Two people with the same rights still differ: each sees the inputs that they typed. */
const namersOf = perViewer(() => new Map<string, (run: Run) => string>());

/** "shop · Round the total": what a run is called wherever it shows, for one viewer. */
export function runName({ brain, viewer }: Viewpoint, run: Run): string {
  const namers = namersOf({ brain, viewer });
  const whole = { brain: wholeOf(brain), viewer };
  const nameOf: (run: Run) => string =
    namers.get(viewer.id) ?? deriveEach((each: Run) => numberedName(whole, each, nameOf));
  namers.set(viewer.id, nameOf);
  return nameOf(run);
}
