import type { Brain } from '@/lib/brain/brain';
import type { RunEvent } from '@/lib/brain/runs/events';
import { permissionOf } from '@/lib/brain/runs/permissions';
import { isInMemory, type Run, type StepState } from '@/lib/brain/runs/run';
import { payloadOf } from '@/lib/brain/runs/runs';
import { footprintSettingsOf } from '@/lib/features/sessions/threshold';
import { WINDOW_SHARE, type Entry } from './window';

/**
 * The latest RETURN of each other step of a chain. After a verdict has sent the run back, that
 * includes later steps, whose results say why. The items of a fan-out are not before each other.
 */
function earlierResults(run: Run, index: number): Set<RunEvent> {
  if (run.definition.fanOut) return new Set();
  const returns = run.events.filter(({ type, step }) => type === 'return' && step !== index);
  return new Set(new Map(returns.map((event) => [event.step, event])).values());
}

/** What is stored beside a result, such as a diff, is for people. */
function resultAlone(payload: unknown): unknown {
  const hasResult = typeof payload === 'object' && payload !== null && 'result' in payload;
  return hasResult ? { result: payload.result } : payload;
}

/** All that a step's packet would hold for this agent, if the window had no limit. Oldest first. */
export function memoryFor(brain: Brain, run: Run, index: number, agent: string): Entry[] {
  const results = earlierResults(run, index);
  const ownsStep = (state: StepState) => state.index === index || state.handedTo.includes(agent);
  return run.events
    .filter(
      (event) =>
        results.has(event) ||
        (event.type !== 'status' && !permissionOf(run, event) && isInMemory(run, event, ownsStep)),
    )
    .map((event) => {
      const { seq, type, step } = event;
      const text = String(event.text);
      const payload = payloadOf(brain, run, event);
      if (type !== 'return') return { seq, type, text, payload };
      const other = step === index ? undefined : run.steps[step ?? -1]?.step.id;
      return { seq, type, step: other, text, payload: resultAlone(payload) };
    });
}

/** In tokens, for the task and its memory together. */
export function packetBudgetOf(brain: Brain): number {
  return Math.floor(footprintSettingsOf(brain).contextWindow * WINDOW_SHARE);
}
