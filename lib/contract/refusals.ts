import { Refusal, type ErrorCode } from './errors';
import type { MessageCode } from './language';
import { Message, type MessageValues } from './message';

const refusalWith = (code: ErrorCode) => (message: MessageCode, values?: MessageValues) =>
  new Refusal(code, new Message(message, values));

/** The usual refusals. Each takes what `say` takes: `throw invalid('rules.text-missing')`. */
export const invalid = refusalWith('invalid');
export const forbidden = refusalWith('forbidden');
export const conflict = refusalWith('conflict');

/** What `work` gives, or the refusal that it throws. */
export function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function unlessRefused<T>(work: () => T): T | undefined {
  const result = orRefusal(work);
  return result instanceof Refusal ? undefined : result;
}
