import type { RunEvent } from './events';
import { workedInRepository } from './place';
import type { Run, StepState } from './run';

/** Its results, errors, questions and reviews quote the host's repository, or a command denied there. */
export function speaksOfProject(run: Run, state: StepState | undefined): boolean {
  return !!state && (state.wasDenied || workedInRepository(run, state));
}

const WORKERS_WORDS = ['return', 'error', 'checkpoint', 'handoff', 'escalate', 'blocked_on'];

/** Whether an event that is about to be added must stay out of the brain, which is pushed and shared. */
export function quotesProject(run: Run, event: RunEvent): boolean {
  const { type, step, to, phase, ask, denied, summary } = event;
  if (ask?.permission || denied) return true;
  // A job's whole conversation stays out, whether or not it has a project.
  const { job } = run.definition;
  const isPrivate = (state: StepState | undefined) => !!job || speaksOfProject(run, state);
  const { note, feedback } = Object(event.payload);
  if (job && (note ?? feedback)) return true;
  if (summary) return run.steps.some(isPrivate);
  if (phase === 'failed') return isPrivate(run.steps[quotedStep(run, event) ?? -1]);
  const choosesOption =
    type === 'decision' && Object.keys(Object(event.payload).answers ?? {}).length > 0;
  const repeatsThem = to === 'failed' || ask?.about === 'item' || choosesOption;
  return (repeatsThem || WORKERS_WORDS.includes(type)) && isPrivate(run.steps[step ?? -1]);
}

/**
 * The step whose words an event may repeat, other than its own. The event that fails a run quotes
 * the step that failed, and one that skips or reopens a step quotes the verdict that caused it.
 */
export function quotedStep(run: Run, { seq, phase, to, by }: RunEvent): number | undefined {
  if (phase !== 'failed' && !((to === 'skipped' || to === 'pending') && !by)) return undefined;
  return run.events.findLast(
    (each) => each.seq < seq && (each.to === 'failed' || each.to === 'succeeded'),
  )?.step;
}
