export const errorCodes = [
  'not_found',
  'forbidden',
  'invalid',
  'conflict',
  'stale_token',
  'locked',
  'secret_detected',
  'too_large',
  'halted',
  'unavailable',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

export interface Failure {
  ok: false;
  code: ErrorCode;
  message: string;
}

/** An expected failure. Its message is safe to show to the caller and names cause and remedy. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  toFailure(): Failure {
    return { ok: false, code: this.code, message: this.message };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
