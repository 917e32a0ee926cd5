import type { LongList } from '@/lib/base/lists';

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
export interface Shelf<T extends Summary, Survey = unknown> {
  folder: string;
  timeOf(summary: T): number;
  /** Names the list, in `Settled.group`, that a record is in. */
  groupOf?(this: void, summary: T): string;
  /** What every start needs to know of the records as a whole. It is plain JSON, cached with them. */
  survey?(newestFirst: readonly T[]): Survey;
}

/** A summary is loaded when it is first used, so a list costs only as much as is read of it. */
export interface Settled<T, Survey = unknown> {
  /** Newest first, as is each group. */
  readonly all: LongList<T>;
  readonly survey?: Survey;
  get(id: string): T | undefined;
  group(name: string): LongList<T>;
}

export const NOTHING_SETTLED: Settled<never, never> = {
  all: [],
  get: () => undefined,
  group: () => [],
};
