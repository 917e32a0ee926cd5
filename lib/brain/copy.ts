/** A value for `Copy.recall`, stored when the write that carries it is made. */
export interface CopyValue {
  key: string;
  value: unknown;
}

/** Stands in a log's lines for a marker that git left in a conflict. */
export const CONFLICT_MARKER = Symbol('conflict-marker');

/**
 * What this copy of the brain knows of itself. The files of a brain are cloned, stashed and
 * cleaned, so they cannot say what was done here. These reads are not tracked: what they return
 * changes only together with a file of the brain.
 */
export interface Copy {
  /** Differs from that of every other copy. */
  readonly id: string;
  /** Undefined if nothing was kept under this key, and null if it can no longer be read. */
  recall(key: string): unknown;
  /** Whether something is kept under this key, or a write has begun to keep it. */
  knows(key: string): boolean;
  /** Whether the audit log of this folder, which git does not carry, has a write to this log. */
  wrote(logPath: string): boolean;
  /** False from the moment that a log changes on disk until the brain has taken that in. */
  isCurrent(logPath: string): boolean;
}

/** For a brain that has no folder, and for the part of a brain that a viewer sees. */
export const NO_COPY: Copy = {
  id: '',
  recall: () => undefined,
  knows: () => false,
  wrote: () => false,
  isCurrent: () => true,
};
