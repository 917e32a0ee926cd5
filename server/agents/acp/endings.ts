import { RequestError, type StopReason } from '@agentclientprotocol/sdk';
import { messageOf } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import { failedBy, type Ending } from '../agent-program';
import type { Exit } from '../process/start-process';
import { quoted, readAnswer } from '../read-answer';

const AUTH_REQUIRED = -32000;
// The protocol has no code for these, so they are told by the words of the model's service.
const LIMIT = /usage.?limit|quota|resource.?exhausted/i;
const OVERLOAD = /overloaded|rate.?limit|too many requests/i;

/** Thrown to end a conversation that cannot begin. */
export class Ended extends Error {
  constructor(readonly ending: Ending) {
    super(ending.kind);
  }
}

export const needsLogin = (error: RequestError) => error.code === AUTH_REQUIRED;

export function endingAfterError(label: string, error: unknown): Ending {
  if (error instanceof Ended) return error.ending;
  const isAgents = error instanceof RequestError;
  const data = isAgents && error.data ? ` ${JSON.stringify(error.data)}` : '';
  const words = `${messageOf(error)}${data}`;
  if (isAgents && LIMIT.test(words)) return { kind: 'waits', cause: 'limit' };
  if (isAgents && OVERLOAD.test(words)) return { kind: 'waits', cause: 'overload' };
  const cause =
    isAgents && needsLogin(error)
      ? say('runner.agent-logged-out', { label })
      : say('runner.agent-failed', { label });
  return failedBy(say('runner.it-said', { cause, said: quoted(words) }));
}

export function endingAfterExit(label: string, { fault, stderr }: Exit, printed: string): Ending {
  const cause = fault
    ? say('runner.agent-stopped', { label, fault })
    : say('runner.agent-no-result', { label });
  return failedBy(joined([cause, quoted(stderr || printed)]));
}

/** Words alone are never a success. */
export function endingAfterTurn(label: string, reason: StopReason, words: string): Ending {
  if (reason === 'refusal')
    return failedBy(joined([say('runner.agent-refused', { label }), quoted(words)]));
  if (reason === 'max_tokens') return failedBy(say('runner.agent-out-of-tokens', { label }));
  if (reason === 'max_turn_requests') return failedBy(say('runner.agent-out-of-turns', { label }));
  const read = readAnswer(words);
  return read.kind === 'answered' ? read : { kind: 'unanswered', words };
}
