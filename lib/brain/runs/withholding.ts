import { say } from '@/lib/contract/message';
import type { RunDetail, RunDetails } from '../run-details';
import { eventSchema, type RunEvent } from './events';
import { workedInRepository } from './place';
import type { Run, StepState } from './run';

const detailSchema = eventSchema
  .pick({ text: true, payload: true, ask: true, denied: true, summary: true })
  .partial();

/** The line for the brain's log, which keeps every effect on the run and none of the words. */
export function withoutDetail(event: RunEvent): RunEvent {
  if (!event.withheld) return event;
  const { ask, denied, summary } = event;
  const permission = ask?.permission && {
    ...{ target: '', detail: '', fingerprint: '' },
    tool: ask.permission.tool,
  };
  return {
    ...event,
    text: permission || denied ? event.text : say('workflows.kept-in-store'),
    payload: undefined,
    ask: ask && { ...ask, questions: [], permission },
    denied: denied && [],
    summary: summary && { covers: summary.covers },
  };
}

export function detailOf(run: string, event: RunEvent, largePayload?: string): RunDetail {
  const { seq, at, text, payload, ask, denied, summary } = event;
  return { run, seq, at, fields: { text, payload, ask, denied, summary }, payload: largePayload };
}

/** The event as it happened, where this copy's store has its detail. */
export function withDetail(run: string, line: RunEvent, details: RunDetails): RunEvent {
  if (!line.withheld) return line;
  const { seq, at } = line;
  return { ...line, ...detailSchema.safeParse(details.fieldsOf({ run, seq, at })).data };
}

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
