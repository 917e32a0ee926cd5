import type { z } from 'zod';
import type { ShownDiagnostic, textSchema } from './common';
import type { Text, Translatable } from './message';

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
  message: z.infer<typeof textSchema>;
  /** The lines at fault, when a text is refused as invalid. */
  diagnostics?: ShownDiagnostic[];
  /** Who holds the lock or the claim that refused a write, as `brain://waits?holder=` takes it. */
  holder?: string;
  /** When that lock expires. The message has this same ISO 8601 text. */
  until?: string;
  /** The engine is out of reach, so this says nothing of what was asked for. */
  lost?: true;
}

/** An expected failure. Its message is safe to show to the caller and names cause and remedy. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    /** `message` is this in English. */
    readonly text: Text,
    private readonly more?: Pick<
      Translatable<Failure>,
      'diagnostics' | 'holder' | 'until' | 'lost'
    >,
  ) {
    super(String(text));
  }

  toFailure(): Translatable<Failure> {
    return { ok: false, code: this.code, message: this.text, ...this.more };
  }
}

/** The engine is out of reach. Pages keep what they have, and mark it as stale. */
export class Outage extends Refusal {
  constructor(text: Text) {
    super('unavailable', text, { lost: true });
  }
}

export function textOfError(error: unknown): Text {
  return error instanceof Refusal ? error.text : messageOf(error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
