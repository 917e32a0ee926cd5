import { setTimeout as sleep } from 'node:timers/promises';
import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import type { Action, WriteResult } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { passingRefusals, RESEND_MS } from '../job';

const LONGEST_LINE = 1000;

/** Sends an action, again and again while the engine cannot take it, and at least once. */
export async function deliver(
  engine: EngineClient,
  action: Action,
  abort: AbortSignal,
): Promise<WriteResult> {
  for (;;) {
    const result = await engine.write({ action });
    if (result.ok || abort.aborted || !passingRefusals.includes(result.code)) return result;
    await sleep(RESEND_MS, undefined, { signal: abort }).catch(() => {});
  }
}

/** Text as an action takes it. Masking comes first, since half a secret is no longer recognised. */
export function maskedLine(text: string): string {
  return truncate(redact(text).replace(/\s+/g, ' ').trim(), LONGEST_LINE);
}
