import type { Diagnostic } from '@/lib/contract/common';

/**
 * A version is an id that `Outside.texts` takes. Null means that there was no file, and undefined
 * that the text was not kept.
 */
export interface OutsideFile {
  path: string;
  before?: string | null;
  after?: string | null;
}

/** A change that was not made through Cosmos: a commit, or files that were saved together. */
export interface OutsideChange {
  id: string;
  source: 'commit' | 'disk';
  at: number;
  /** A commit's. */
  author?: string;
  /** The first line of a commit's message. */
  subject?: string;
  /** The folder of a commit's repository in the brain. The empty string is the brain's own. */
  repository?: string;
  /** In place of `repository`, for one that the settings name. Its files are not the brain's. */
  project?: string;
  files: readonly OutsideFile[];
  /** A note in it was marked as kernel at the time, or could not be read to tell. */
  marked: boolean;
  /** It touches the owner's private life, a secret or a project's own repository. */
  private: boolean;
}

/** From `from`, and up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

/** A commit may have a date that no calendar has, which could not be shown. */
export const ALL_TIME: Span = { from: 0, to: 1e14 };

export interface Outside {
  /** Newest first, and no more than some thousands. */
  commits(span: Span): readonly OutsideChange[];
  /** As `commits`. Each has one file. */
  saves(span: Span): readonly OutsideChange[];
  find(id: string): OutsideChange | undefined;
  /** The commits and saves that created a file at this path. */
  creating(path: string): readonly OutsideChange[];
  /** The texts of those of these versions that can still be read, by id. */
  texts(change: OutsideChange, versions: string[]): ReadonlyMap<string, string>;
  /** Why commits are missing. It names folders of this machine. */
  trouble(): Diagnostic | undefined;
}

export const NO_OUTSIDE: Outside = {
  commits: () => [],
  saves: () => [],
  find: () => undefined,
  creating: () => [],
  texts: () => new Map(),
  trouble: () => undefined,
};
