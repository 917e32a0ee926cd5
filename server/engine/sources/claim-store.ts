import type { ClaimWrite } from '@/lib/brain/plan';
import type { Database } from '@/lib/brain/database';
import type { Source } from './source';

/** A database of claims, locks and signals, which other programs write too. */
export interface ClaimStore extends Source<Database> {
  /** Checks and writes in one transaction. A failure is a `Refusal`. */
  write(change: ClaimWrite): Promise<void>;
}

/** Of each table that grows without end, only this many rows are read. */
export const NEWEST_ROWS = 1000;

const TABLES = ['locks', 'signals', 'sessions', 'agentLoads', 'circuitBreaker'] as const;

/** `known` itself where `next` holds the same, so that no view is computed again for nothing. */
export function keepUnchanged(known: Database, next: Database): Database {
  const isSame =
    known.stale === next.stale &&
    known.store?.kind === next.store?.kind &&
    known.store?.branch === next.store?.branch &&
    TABLES.every(
      (table) =>
        next[table].length === known[table].length &&
        next[table].every((row, index) => row === known[table][index]),
    );
  return isSame ? known : next;
}
