import type { Diagnostic } from './common';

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
  /** Who holds the lock or the claim that refused a write, as `brain://waits?holder=` takes it. */
  holder?: string;
  /** The engine is out of reach, so this says nothing of what was asked for. */
  lost?: true;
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

/** A write that someone else's lock or claim stands in the way of. */
export class Held extends Refusal {
  constructor(
    message: string,
    readonly holder: string,
  ) {
    super('locked', message);
  }

  override toFailure(): Failure {
    return { ...super.toFailure(), holder: this.holder };
  }
}

/** The engine is out of reach. Pages keep what they have, and mark it as stale. */
export class Outage extends Refusal {
  constructor(message: string) {
    super('unavailable', message);
  }

  override toFailure(): Failure {
    return { ...super.toFailure(), lost: true };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
