import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { readAnswer } from '../executor/read-answer';
import type { Ending } from '../executor/run-process';
import { failed, returned, type Answer } from '../worker';
import type { Stream } from './stream';

const QUOTED = 400;
const DENIALS_NAMED = 3;

export const SPENT_BUDGET = 'error_max_budget_usd';

const CAUSES: Record<string, string> = {
  error_max_turns:
    'Claude Code used up its turns before it was done. Raise "turns", or split the step.',
  [SPENT_BUDGET]:
    'Claude Code spent its budget before it was done. Raise "budget", or split the step.',
  error_max_structured_output_retries: 'Claude Code gave no answer in the form {signal, payload}.',
  authentication_failed:
    'Claude Code is not logged in. Run "claude" in a terminal, use /login, then retry the step.',
};

const quoted = (text: string) => truncate(redact(text.trim()), QUOTED);

function causeOfFailure({ result, apiError, plain }: Stream, { fault, stderr }: Ending) {
  if (!result) {
    const ending = fault ?? 'ended';
    return `Claude Code ${ending} without a result. ${quoted(stderr || plain.slice(-QUOTED))}`;
  }
  const { subtype = 'success', is_error: isError, errors } = result;
  if (subtype === 'success' && !isError) return fault && `Claude Code ${fault}. ${quoted(stderr)}`;
  const cause = CAUSES[subtype] ?? CAUSES[apiError ?? ''] ?? 'Claude Code ended with an error.';
  return `${cause} It said: ${quoted(errors.join(' ') || result.result || stderr || subtype)}`;
}

/** What Claude Code answered, or why it did not. It reports a denied tool as a success. */
export function outcomeOf(stream: Stream, ending: Ending): Answer {
  const cause = causeOfFailure(stream, ending);
  if (cause) return failed(cause.trim());
  const { structured_output: structured, result = '' } = stream.result ?? {};
  if (!structured) return readAnswer(result);
  const answer = readAnswer(JSON.stringify(structured));
  // The schema cannot tie the payload's fields to the signal, and a RETURN takes its result alone.
  const { result: given, ...beside } = answer.payload;
  const isObject = typeof given === 'object' && given !== null;
  return answer.signal === 'RETURN' && isObject ? returned({ ...beside, ...given }) : answer;
}

export function describeDenied(denied: string[]): string {
  const calls = [...new Set(denied)];
  const more = calls.length > DENIALS_NAMED ? `, and ${calls.length - DENIALS_NAMED} more` : '';
  return `Claude Code was denied permission for: ${calls.slice(0, DENIALS_NAMED).join('; ')}${more}.`;
}

/** The worker's own account, to go after a cause that Cosmos names. */
export function wordsOf({ payload: { context, result } }: Answer): string {
  const { summary, text } = Object(result);
  const said = context ?? summary ?? text ?? result ?? '';
  return quoted(typeof said === 'string' ? said : JSON.stringify(said));
}
