import { z } from 'zod';
import { truncate } from '@/lib/base/text/lines';
import type { StepResult } from '@/lib/brain/runs/events';
import type { Step } from '@/lib/brain/workflows/definition';
import { allOf, say, type Text, type Translatable } from '@/lib/contract/message';
import type { Question, SignalName } from '@/lib/contract/packet';
import { parseInput } from '@/lib/contract/parse';
import { invalid } from '@/lib/contract/refusals';
import { messageBehind } from '@/lib/contract/stored-messages';

type Payload = Record<string, unknown>;

const GIST_LENGTH = 600;

const REQUIRED: Record<SignalName, string[]> = {
  SPAWN: ['context'],
  RETURN: ['result'],
  BLOCKED_ON: ['context'],
  ERROR: ['context'],
  CHECKPOINT: ['context'],
  ESCALATE: ['options'],
  HANDOFF: ['context', 'decision'],
};

export function checkPayload(signal: SignalName, payload: Payload): void {
  const required = REQUIRED[signal];
  if (required.some((field) => payload[field] === undefined || payload[field] === null))
    throw invalid('workflows.payload-incomplete', { signal, required: allOf(required) });
  if (signal === 'RETURN' && Object.keys(payload).length > 1)
    throw invalid('workflows.return-payload-invalid');
}

export function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? (value as Payload)[name] : undefined;
}

/** A line for people, from whatever an agent chose to send. */
function wordsIn(value: unknown): string | undefined {
  const named = ['summary', 'message', 'error', 'cause', 'reason', 'text', 'question', 'label'].map(
    (name) => fieldOf(value, name),
  );
  const text = [value, ...named].find((each) => typeof each === 'string');
  return text && truncate(text, GIST_LENGTH);
}

/** Its words, or else a short form of the whole. */
export function gist(value: unknown, fallback = JSON.stringify(value) ?? ''): string {
  return wordsIn(value) ?? truncate(fallback, GIST_LENGTH);
}

/** A context in words for the person who is asked. Its questions are left to the form. */
export function contextText(context: unknown): string {
  if (typeof context !== 'object' || context === null || Array.isArray(context))
    return gist(context);
  const lines = Object.entries(context)
    .filter(([name]) => name !== 'questions')
    .map(([name, value]) => `${name}: ${gist(value)}`);
  return gist(context, lines.join('\n'));
}

/** Other words that leave no doubt. Any word beyond these is refused, and never taken for `ok`. */
const STATUS_WORDS: Record<string, RegExp> = {
  ok: /^(okay|success|successful|succeeded|done|completed?|pass|passed|fixed)$/,
  partial: /^(partially|incomplete|partial[ _-]success)$/,
  fail: /^(failed|failure|error)$/,
};

const statusMeant = (word: string) =>
  Object.entries(STATUS_WORDS).find(([, pattern]) => pattern.test(word))?.[0] ?? word;

const resultSchema = z.object({
  status: z
    .string()
    .trim()
    .toLowerCase()
    .transform(statusMeant)
    .pipe(z.enum(['ok', 'partial', 'fail']))
    .default('ok'),
  verdict: z.coerce.string().trim().toUpperCase().optional(),
});

/** What a RETURN means for its step, by the step's gate and verdicts. */
export function judge(
  step: Step,
  result: unknown,
  messages?: unknown[],
): { result: StepResult; cause: Text } {
  const { status, verdict } = parseInput(z.object({ result: resultSchema }), {
    result: {
      status: fieldOf(result, 'status') ?? undefined,
      verdict: fieldOf(result, 'verdict') ?? undefined,
    },
  }).result;
  const known = Object.keys(step.onVerdict ?? {});
  const listed = known.find((name) => name === verdict);
  if (status === 'ok' && known.length > 0 && !listed)
    throw invalid('workflows.verdict-invalid', { known: known.join(', ') });
  const failed = fieldOf(fieldOf(result, 'tests'), 'failed');
  if (status !== 'fail' && step.gate === '0-failures' && failed !== 0 && failed !== '0') {
    const cause =
      failed === undefined
        ? say('workflows.gate-tests-missing')
        : say('workflows.failed-tests', { failed: gist(failed) });
    return { result: { status: 'fail', verdict: listed }, cause };
  }
  const words = wordsIn(result);
  return {
    result: { status, verdict: listed },
    cause:
      words !== undefined
        ? messageBehind(words, messages)
        : say('workflows.returned', { outcome: [status, listed].filter(Boolean).join(', ') }),
  };
}

const optionsSchema = z
  .array(z.unknown())
  .max(50)
  .transform((options) => options.map((option) => gist(option)));
const questionsSchema = z
  .array(
    z.union([
      z.string().transform((text) => ({ text, id: undefined, options: undefined, required: true })),
      z.looseObject({
        id: z.coerce.string().optional(),
        options: optionsSchema.optional(),
        required: z.boolean().default(true),
      }),
    ]),
  )
  .max(20);

/** The form that a person fills in: the agent's own questions, or else its options. */
export function questionsIn(payload: Payload, messages?: unknown[]): Translatable<Question>[] {
  const { options, questions } = parseInput(
    z.object({ options: optionsSchema.optional(), questions: questionsSchema.optional() }),
    {
      options: payload.options,
      questions: payload.questions ?? fieldOf(payload.context, 'questions'),
    },
  );
  const asked = (questions ?? []).map((question, index) => ({
    id: question.id ?? `q${index + 1}`,
    text: gist(question),
    options: question.options,
    required: question.required,
  }));
  if (!options?.length) return asked;
  const labels = messages && options.map((option) => messageBehind(option, messages));
  return [
    { id: 'choice', text: say('workflows.which-way'), options, labels, required: false },
    ...asked,
  ];
}
