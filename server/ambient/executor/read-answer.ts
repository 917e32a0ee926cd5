import { z } from 'zod';
import { say } from '@/lib/contract/message';
import { signalSchema } from '@/lib/contract/packet';
import { failed, returned, type Answer } from '../worker';

const objectSchema = z.record(z.string(), z.unknown());

/** A command answers once, as it ends, so a signal that leaves the task running is no answer. */
const answerSchema = z.object({
  signal: signalSchema.exclude(['SPAWN', 'CHECKPOINT', 'HANDOFF']),
  payload: objectSchema,
});

export const answerSignals = answerSchema.shape.signal.options;

function parseObject(text: string) {
  try {
    return objectSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function closingBlock(text: string) {
  const lines = text.split(/\r?\n/);
  if (lines.pop()?.trim() !== '```') return undefined;
  const start = lines.findLastIndex((line) => line.trimStart().startsWith('```'));
  const language = lines[start]?.trim().slice(3).toLowerCase();
  return { language, body: lines.slice(start + 1).join('\n') };
}

/** Where the object that opens at `start` closes, if it does. */
function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === '\\');
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}

/** The last object with a signal that stands among sentences. */
function signalAmong(text: string) {
  let found: Record<string, unknown> | undefined;
  let readUpTo = 0;
  // Each may cost a pass over the text, so only the last few are tried.
  for (const { index } of [...text.matchAll(/\{\s*"(signal|payload|context)"/g)].slice(-50)) {
    const end = index < readUpTo ? undefined : endOfObject(text, index);
    const data = end && parseObject(text.slice(index, end));
    if (!data) continue;
    readUpTo = end;
    if ('signal' in data) found = data;
  }
  return found;
}

/** A report that the work is not done counts wherever it stands in the text. */
function setbackIn(text: string): Answer | undefined {
  const data = signalAmong(text);
  const answer = answerSchema.safeParse(data).data;
  if (data?.signal === 'ERROR' && !answer?.payload.context) return failed(text);
  const { status = 'ok' } = Object(answer?.payload.result);
  return answer?.signal === 'RETURN' && status === 'ok' ? undefined : answer;
}

/** Reads the `{signal, payload}` or the result that ends the output, fenced or not; else text. */
export function readAnswer(output: string): Answer {
  const text = output.trim();
  if (!text) return failed(say('runner.executor-printed-nothing-must'));
  const block = closingBlock(text);
  const ending = block?.body ?? text.slice(text.lastIndexOf('\n{') + 1);
  const data = parseObject(text) ?? parseObject(ending);
  if (!data) {
    const setback = setbackIn(text);
    if (setback) return setback;
    // Taken as text, a garbled report of failure would count as a success.
    const meantAsJson = block
      ? block.language === 'json' && block.body.trimStart().startsWith('{')
      : /^\{\s*"(signal|status)"/.test(ending);
    const garbledError = !signalAmong(text) && /\{\s*"signal"\s*:\s*"ERROR"/.test(text);
    if (!meantAsJson && !garbledError) return returned({ text });
    return failed(say('runner.executors-answer-not-valid'));
  }
  if (!('signal' in data)) return returned(data);
  const answer = answerSchema.safeParse(data);
  if (answer.success) return answer.data;
  const signals = answerSignals.join(', ');
  return failed(
    say('runner.executors-answer-needs-signal', {
      signals,
    }),
  );
}
