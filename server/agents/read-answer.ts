import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { say } from '@/lib/contract/message';
import { signalSchema } from '@/lib/contract/packet';
import { attempt } from '@/server/system/faults';
import { failedBy, type Ending, type Reply } from './agent-program';

const objectSchema = z.record(z.string(), z.unknown());

const QUOTED = 400;

/** A worker answers as its turn ends, so a signal that leaves the task running is no answer. */
const answerSignalSchema = signalSchema.exclude(['SPAWN', 'CHECKPOINT', 'HANDOFF']);

export const answerSignals = answerSignalSchema.options;

/** A program's own words, fit to stand in a sentence of Cosmos's. */
export const quoted = (text: string) =>
  truncate(redact(stripVTControlCharacters(text).trim()), QUOTED);

const fieldsOf = (value: unknown) => objectSchema.safeParse(value).data;

/** A result from all that stands in and around it. Where two statuses differ, the setback counts. */
function resultAmong(levels: Record<string, unknown>[]): Record<string, unknown> | undefined {
  const { payload: _payload, result: _result, ...all } = Object.assign({}, ...levels);
  const setback = levels.find(({ status }) => /^(fail|partial|error)/i.test(String(status)));
  const saysNothing = Object.keys(all).every((field) => field === 'context');
  return saysNothing ? undefined : { ...all, ...(setback && { status: setback.status }) };
}

/** The reply that an object clearly means, whether or not it has the `payload` and `result` wrappers. */
export function replyIn(data: unknown): Reply | undefined {
  const { signal: named, ...outer } = fieldsOf(data) ?? {};
  const payload = fieldsOf(outer.payload ?? outer);
  const { result } = payload ?? {};
  const hasStatus = payload?.status ?? fieldsOf(result)?.status;
  const signal = answerSignalSchema.safeParse(
    typeof named === 'string' ? named.trim().toUpperCase() : (named ?? (hasStatus && 'RETURN')),
  ).data;
  if (!signal || !payload) return undefined;
  if (signal !== 'RETURN') return { signal, payload };
  const isExact = [outer, payload].every((level) => Object.keys(level).length === 1);
  if (isExact && result !== undefined) return { signal, payload };
  const inner = result === undefined ? {} : (fieldsOf(result) ?? { text: result });
  const merged = resultAmong([outer, payload, inner]);
  return merged && { signal, payload: { result: merged } };
}

const parseObject = (text: string) => attempt(() => objectSchema.parse(JSON.parse(text)));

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

type Reading =
  | Extract<Ending, { kind: 'answered' | 'failed' }>
  /** `data` is the object with no signal that ends the text, if one does. */
  | { kind: 'unanswered'; data?: Record<string, unknown> };

/** A report that the work is not done counts wherever it stands in the text. */
function setbackIn(text: string): Reading | undefined {
  const reply = replyIn(signalAmong(text));
  if (reply?.signal === 'ERROR' && !reply.payload.context) return failedBy(text);
  const { status = 'ok' } = Object(reply?.payload.result);
  if (!reply || (reply.signal === 'RETURN' && status === 'ok')) return undefined;
  return { kind: 'answered', ...reply };
}

/** Reads the `{signal, payload}` that ends a text, fenced or not. */
export function readAnswer(output: string): Reading {
  const text = output.trim();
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
    if (!meantAsJson && !garbledError) return { kind: 'unanswered' };
    return failedBy(say('runner.executor-answer-not-json'));
  }
  if (!('signal' in data)) return { kind: 'unanswered', data };
  const reply = replyIn(data);
  if (reply) return { kind: 'answered', ...reply };
  return failedBy(say('runner.executor-answer-incomplete', { signals: answerSignals.join(', ') }));
}
