import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, type ErrorCode } from '@/lib/contract/errors';
import type { Action } from '@/lib/contract/write';
import { EngineClient } from '@/lib/mcp/engine-client';

const RESEND_MS = 5000;

/** These say nothing against the answer, so finished work is kept and sent again. */
export const passingRefusals: ErrorCode[] = ['locked', 'unavailable', 'halted'];

/** The wait before a refused write is sent again. `abort` cuts it short. */
export const pause = (abort: AbortSignal, milliseconds = RESEND_MS) =>
  sleep(milliseconds, undefined, { signal: abort }).catch(() => {});

/** Sends an action, again and again while the engine cannot take it, and at least once. */
export async function deliver(engine: EngineClient, action: Action, abort: AbortSignal) {
  for (;;) {
    const result = await engine.write({ action });
    if (result.ok || abort.aborted || !passingRefusals.includes(result.code)) return result;
    await pause(abort);
  }
}

/** As `deliver`, but a refusal is thrown. */
export async function mustDeliver(engine: EngineClient, action: Action, abort: AbortSignal) {
  const result = await deliver(engine, action, abort);
  if (!result.ok) throw new Refusal(result.code, result.message);
  return result;
}
