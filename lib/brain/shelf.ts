/** What lists and totals need of one record. It is plain JSON, since it is cached on disk. */
export interface Summary {
  /** The name of the record's files, without their endings. */
  id: string;
}

/**
 * A folder that gains records for as long as the brain is used. An old record that has come to an
 * end is *settled*: the brain keeps its summary, and `under` no longer lists its files. `file`
 * still opens them, and a change to one makes the record ordinary again.
 */
export interface Shelf<T extends Summary> {
  folder: string;
  timeOf(summary: T): number;
}

export interface Settled<T> {
  /** Newest first. */
  readonly all: readonly T[];
  get(id: string): T | undefined;
}

export const NOTHING_SETTLED: Settled<never> = { all: [], get: () => undefined };
