import { errorCodes, Refusal, type Failure } from '@/lib/contract/errors';
import { ENGLISH, say, type Translatable } from '@/lib/contract/message';

const engineUnavailable: Translatable<Failure> = {
  ok: false,
  code: 'unavailable',
  message: say('mcp.engine-timeout'),
};

export function isFailure(value: unknown): value is Failure {
  const { ok, code, message } = Object(value);
  return ok === false && errorCodes.includes(code) && typeof message === 'string';
}

/** An unexpected error's own message may hold paths, so it is never passed on. */
export function failureOf(error: unknown, catalogue = ENGLISH): Failure {
  if (error instanceof Refusal) return catalogue.plain<Failure>(error.toFailure());
  const { data } = Object(error);
  return isFailure(data) ? data : catalogue.plain<Failure>(engineUnavailable);
}
