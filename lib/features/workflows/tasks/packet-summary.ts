import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { redact } from '@/lib/base/secrets/mask';
import { byteLength, truncate } from '@/lib/base/text/lines';
import { SECOND } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { RunEvent } from '@/lib/brain/runs/events';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { openSteps, type Run, type StepState } from '@/lib/brain/runs/run';
import { runOwning, taskId } from '@/lib/brain/runs/runs';
import { candidatesFor } from '@/lib/brain/workflows/permits';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { messageBehind } from '@/lib/contract/stored-messages';
import type { ModelAgenda } from '@/lib/contract/views/distillation';
import { Draft } from '../machine/draft';
import { memoryFor, packetBudgetOf } from './packet-memory';
import { fitWindow, type Entry, type Summary } from './window';

const LONGEST_WAIT = 20 * SECOND;
/** A local model's prompt is small, and these share it. The rest keep their lines in the digest. */
const MOST_RECORDS = 12;
const LONGEST_RECORD = 6000;

/** The event that put the step on offer, unless the model has answered since. */
function unansweredOffer(brain: Brain, run: Run, state: StepState): RunEvent | undefined {
  const { index, status, attempts } = state;
  const hasNoMemory = run.definition.fanOut && attempts === 0;
  if (!brain.services.ollama || status !== 'ready' || hasNoMemory) return undefined;
  const last = run.events.findLast(({ step, to, summary }) => step === index && (to ?? summary));
  return last?.summary ? undefined : last;
}

/** What would not fit the packet of the step's first agent, by priority. */
function leftOut(brain: Brain, run: Run, { index, step }: StepState): Entry[] {
  const [agent = ''] = candidatesFor(brain, run, step).agents;
  if (isBuiltIn(agent)) return [];
  const entries = memoryFor(brain, run, index, agent);
  const task = JSON.stringify([step, run.inputs]);
  const budget = packetBudgetOf(brain);
  // A token is a byte at least, so most packets need no counting.
  if (byteLength(task + JSON.stringify(entries)) <= budget) return [];
  return fitWindow(entries, budget - brain.countTokens(task), brain.countTokens).left;
}

/** Whether the task is kept from workers for a moment. After that it goes with the digest. */
export function waitsForSummary(brain: Brain, run: Run, state: StepState): boolean {
  const offer = unansweredOffer(brain, run, state);
  return !!offer && leftOut(brain, run, state).length > 0 && !brain.isPast(offer.at + LONGEST_WAIT);
}

/** A task stays here past the wait: a summary still serves while no worker has taken it. */
export function packetsToSummarize(brain: Brain): ModelAgenda['packets'] {
  return ownRunsOf(brain).flatMap((run) =>
    openSteps(run).flatMap((state) => {
      const offer = unansweredOffer(brain, run, state);
      const left = offer ? leftOut(brain, run, state) : [];
      if (!offer || left.length === 0) return [];
      const task = taskId(run, state.index);
      const records = left.slice(0, MOST_RECORDS).map(({ seq, type, step, text, payload }) => {
        // In English: the local model reads it.
        const head = step === undefined ? type : `result of step ${step}`;
        const whole = `#${seq} ${head}: ${text} ${JSON.stringify(payload) ?? ''}`;
        return { seq, text: truncate(redact(whole), LONGEST_RECORD) };
      });
      return [{ id: `${task}:${offer.seq}`, task, records }];
    }),
  );
}

/** The step's last summary, if it tells of nothing but what this worker may have. */
export function summaryFor(run: Run, index: number, entries: Entry[]): Summary | undefined {
  const { covers = [], text } =
    run.events.findLast(({ step, summary }) => step === index && summary)?.summary ?? {};
  const isAllowed = covers.every((seq) => entries.some((entry) => entry.seq === seq));
  return text && isAllowed ? { covers, text } : undefined;
}

export const planSummary: Planner<'task.summarize'> = (
  { brain },
  { task, covers, summary, error, messages },
) => {
  const run = runOwning(brain, task);
  const state = run && openSteps(run).find(({ index }) => taskId(run, index) === task);
  if (!run || !state) throw notFound('task');
  if (summary === undefined && error === undefined)
    throw invalid('workflows.summary-or-error-required');
  const draft = new Draft(brain, run);
  draft.note(
    summary
      ? say('workflows.memory-summarised', { count: covers.length })
      : say('workflows.memory-digested', { cause: messageBehind(error ?? '', messages) }),
    { step: state.index, summary: { covers, text: summary } },
  );
  return draft.toPlan(say('workflows.memory-summary-saved'));
};
