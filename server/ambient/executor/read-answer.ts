import { z } from 'zod';
import { signalSchema } from '@/lib/contract/packet';
import { failed, returned, type Answer } from '../worker';

const objectSchema = z.record(z.string(), z.unknown());

/** A command answers once, as it ends, so a signal that leaves the task running is no answer. */
const answerSchema = z.object({
  signal: signalSchema.exclude(['SPAWN', 'CHECKPOINT', 'HANDOFF']),
  payload: objectSchema,
});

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

/** Reads the `{signal, payload}` or the result that ends the output, fenced or not; else text. */
export function readAnswer(output: string): Answer {
  const text = output.trim();
  if (!text) return failed('The executor printed nothing. It must print its answer on stdout.');
  const block = closingBlock(text);
  const ending = block?.body ?? text.slice(text.lastIndexOf('\n{') + 1);
  const data = parseObject(text) ?? parseObject(ending);
  if (!data) {
    // Taken as text, a garbled report of failure would count as a success.
    const meantAsJson = block
      ? block.language === 'json' && block.body.trimStart().startsWith('{')
      : /^\{\s*"(signal|status)"/.test(ending);
    if (!meantAsJson) return returned({ text });
    return failed("The executor's answer is not valid JSON. It must print one object.");
  }
  if (!('signal' in data)) return returned(data);
  const answer = answerSchema.safeParse(data);
  if (answer.success) return answer.data;
  const signals = answerSchema.shape.signal.options.join(', ');
  return failed(`The executor's answer needs a signal among ${signals}, and an object as payload.`);
}
