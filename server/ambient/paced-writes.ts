import type { Action, WriteResult } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';

// All in English: it goes to the console.

const PAUSE_MS = 5000;
const HELD_ELSEWHERE = 'Workflows are on standby here';

/**
 * Sends what the agenda asks for. A write that works takes its reason off the agenda, so one that
 * is asked for again in the next round did nothing, and is repeated slowly.
 */
export class PacedWrites {
  private previous = new Map<string, number>();
  private current = new Map<string, number>();
  private readonly said = new Set<string>();

  constructor(
    private readonly engine: EngineClient,
    private readonly report: (message: string) => void,
  ) {}

  startRound() {
    this.previous = this.current;
    this.current = new Map();
  }

  /** When a write of this round may be repeated. */
  get nextAt(): number {
    return Math.min(...this.current.values());
  }

  /** Returns nothing while `reason` has to wait. */
  async send(reason: string, action: Action, key?: string): Promise<WriteResult | undefined> {
    const notBefore = this.previous.get(reason) ?? 0;
    // More than one pause is left only if the clock was put back.
    const left = notBefore - Date.now();
    const waits = left > 0 && left <= PAUSE_MS;
    this.current.set(reason, waits ? notBefore : Date.now() + PAUSE_MS);
    if (waits) return undefined;

    const result = await this.engine.write({ action, key });
    if (result.ok) this.said.clear();
    else if (result.code === 'locked') this.sayOnce(`${HELD_ELSEWHERE}: ${result.message}`);
    else if (result.code !== 'conflict' && result.code !== 'stale_token') {
      this.sayOnce(`The runner's ${action.type} was refused: ${result.message}`);
    }
    return result;
  }

  /** The write did its work, so the same reason may come again at once. */
  markDone(reason: string) {
    this.current.delete(reason);
  }

  sayOnce(message: string) {
    if (!this.said.has(message)) this.report(message);
    this.said.add(message);
  }
}
