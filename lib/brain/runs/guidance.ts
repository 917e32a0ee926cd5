import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { say, type Text } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { Brain } from '../brain';
import type { RunEvent } from './events';
import { hasEnded, isFinished, stepAt, type Run, type StepState } from './run';
import { fieldsOf } from './runs';

/** A failed step can be retried, and a later step's verdict can send the run back over any other. */
function mayRunAgain({ steps }: Run, { index, status }: StepState): boolean {
  if (status === 'failed') return true;
  const upToHere = new Set(steps.slice(0, index + 1).map(({ step }) => step.id));
  return steps
    .slice(index)
    .some(({ step }) => Object.values(step.onVerdict ?? {}).some((id) => upToHere.has(id)));
}

/** What guidance to a run, or to one of its steps, comes to. It is refused if nobody could read it. */
export function describeGuidance(run: Run, index: number | undefined): Text {
  if (isFinished(run)) throw invalid('workflows.guidance-refused-finished');
  const state = index === undefined ? undefined : stepAt(run, index);
  if (!state || !hasEnded(state)) return say('workflows.gave-guidance-to', { id: run.id });
  if (mayRunAgain(run, state)) return say('workflows.guidance-kept-for-rerun');
  throw invalid('workflows.guidance-refused-step-ended');
}

const appliesTo = ({ step }: RunEvent, index: number) => (step ?? index) === index;

/** A packet and the answer to a CHECKPOINT hold all guidance so far. A built-in agent reads none. */
function readsAll({ type, lease }: RunEvent): boolean {
  const isBuiltInAgent = lease?.holder === 'runner' && isBuiltIn(lease.agent);
  return (type === 'spawn' || type === 'checkpoint') && !isBuiltInAgent;
}

/** The guidance that a step's worker has not read, oldest first. */
export function unreadBy({ events }: Run, index: number): RunEvent[] {
  const since = events.slice(
    events.findLastIndex((event) => event.step === index && readsAll(event)) + 1,
  );
  const read = new Set(since.flatMap((event) => (event.step === index && event.read) || []));
  return since.filter(
    (event) => event.type === 'intervention' && appliesTo(event, index) && !read.has(event.seq),
  );
}

/** In full: an event's text is cut. */
export function noteOf(brain: Brain, run: Run, guidance: RunEvent): string {
  const { note = guidance.text } = fieldsOf(brain, run, guidance);
  return String(note);
}

/** Each piece of guidance with what became of it, oldest first. */
export function guidanceOf(run: Run) {
  const all = run.events.filter(({ type }) => type === 'intervention');
  return all.map((event): { event: RunEvent; state: 'waiting' | 'read' | 'undelivered' } => {
    const isRead = run.events.some(
      (later) =>
        later.seq > event.seq &&
        later.step !== undefined &&
        appliesTo(event, later.step) &&
        (readsAll(later) || later.read?.includes(event.seq)),
    );
    const target = run.steps[event.step ?? -1];
    const isTooLate = isFinished(run) || (target && hasEnded(target) && !mayRunAgain(run, target));
    return { event, state: isRead ? 'read' : isTooLate ? 'undelivered' : 'waiting' };
  });
}
