import type { Diagnostic } from './views/common';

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
  /** The lines at fault, when a text is refused as invalid. */
  diagnostics?: Diagnostic[];
}

/** An expected failure. Its message is safe to show to the caller and names cause and remedy. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly diagnostics?: Diagnostic[],
  ) {
    super(message);
  }

  toFailure(): Failure {
    const { code, message, diagnostics } = this;
    return { ok: false, code, message, ...(diagnostics && { diagnostics }) };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
