import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { joined, say, type Text } from '@/lib/contract/message';
import { readAnswer } from '../executor/read-answer';
import type { Ending } from '../executor/run-process';
import { failed, returned, type Answer } from '../worker';
import type { Stream } from './stream';

const QUOTED = 400;
const DENIALS_NAMED = 3;

export const SPENT_BUDGET = 'error_max_budget_usd';

const CAUSES: Record<string, Text> = {
  error_max_turns: say('runner.claude-code-used-up'),
  [SPENT_BUDGET]: say('runner.claude-code-spent-budget'),
  error_max_structured_output_retries: say('runner.claude-code-gave-no'),
  authentication_failed: say('runner.claude-code-not-logged'),
};

const quoted = (text: string) => truncate(redact(text.trim()), QUOTED);

function causeOfFailure({ result, apiError, plain }: Stream, { fault, stderr }: Ending) {
  if (!result) {
    const cause = fault
      ? say('runner.claude-code-without-result', { fault })
      : say('runner.claude-code-ended-without');
    return joined([cause, quoted(stderr || plain.slice(-QUOTED))]);
  }
  const { subtype = 'success', is_error: isError, errors } = result;
  if (subtype === 'success' && !isError)
    return fault && joined([say('runner.claude-code-fault', { fault }), quoted(stderr)]);
  const cause = CAUSES[subtype] ?? CAUSES[apiError ?? ''] ?? say('runner.claude-code-ended-error');
  return say('runner.it-said', {
    cause,
    said: quoted(errors.join(' ') || result.result || stderr || subtype),
  });
}

/** What Claude Code answered, or why it did not. It reports a denied tool as a success. */
export function outcomeOf(stream: Stream, ending: Ending): Answer {
  const cause = causeOfFailure(stream, ending);
  if (cause) return failed(cause);
  const { structured_output: structured, result = '' } = stream.result ?? {};
  if (!structured) return readAnswer(result);
  const answer = readAnswer(JSON.stringify(structured));
  // The schema cannot tie the payload's fields to the signal, and a RETURN takes its result alone.
  const { result: given, ...beside } = answer.payload;
  const isObject = typeof given === 'object' && given !== null;
  return answer.signal === 'RETURN' && isObject ? returned({ ...beside, ...given }) : answer;
}

export function describeDenied(denied: string[]): Text {
  const calls = [...new Set(denied)];
  return say('runner.claude-code-denied-permission', {
    calls: calls.slice(0, DENIALS_NAMED).join('; '),
    more: Math.max(0, calls.length - DENIALS_NAMED),
  });
}

/** The worker's own account, to go after a cause that Cosmos names. */
export function wordsOf({ payload: { context, result } }: Answer): string {
  const { summary, text } = Object(result);
  const said = context ?? summary ?? text ?? result ?? '';
  return quoted(typeof said === 'string' ? said : JSON.stringify(said));
}
