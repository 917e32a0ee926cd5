import type { Encoding } from '@/lib/base/text/encoding';
import type { Diagnostic } from '@/lib/contract/common';
import type { Services } from '@/lib/contract/services';
import type { ChangeLog } from './change';
import type { Claims } from './claim';
import type { Copy } from './copy';
import type { Database } from './database';
import type { Host, Outputs } from './host';
import type { LiveSessions } from './live';
import type { MeaningIndex } from './meaning-index';
import type { Outside } from './outside';
import type { RunDetails } from './run-details';
import type { RunWork } from './run-work';
import type { WordIndex } from './word-index';
import type { LocalWordings } from './wordings';

/** One version of one file. A change makes a new object, so caches can be keyed on it. */
export interface BrainFile {
  /** Relative to the brain, with forward slashes. */
  readonly path: string;
  /** The same, with symbolic links followed. */
  readonly realPath: string;
  readonly bytes: number;
  readonly modifiedAt: number;
  /** Empty when there is a `problem`. */
  readonly text: string;
  readonly encoding: Encoding;
  /** A hash of the content. */
  readonly revision: string;
  /** Why the file has no text: too large, binary or unreadable. */
  readonly problem: Diagnostic | undefined;
  /** It is not on disk: it is an entry that the agent view would hold, once built. */
  readonly unbuilt?: true;
  /** Only for an image: its bytes as they are on disk now. They are not kept. */
  readBytes?(): Buffer;
}

/** A link that leads out of the brain, or a large folder that is no part of it. */
export interface LeftOut {
  path: string;
  reason: 'link' | 'bulk';
}

/** A list is for `AMONG`. */
export type SqlValue = string | number | null | readonly (string | number)[];

/**
 * All that a rule may know. Each read is tracked, so a view is computed again only when something
 * that it read has changed.
 */
export interface Brain {
  readonly name: string;
  readonly example: boolean;
  readonly services: Services;
  readonly copy: Copy;
  readonly runDetails: RunDetails;
  readonly runWork: RunWork;
  readonly words: WordIndex;
  readonly meaning: MeaningIndex;
  readonly wordings: LocalWordings;
  file(path: string): BrainFile | undefined;
  /** Every file in a folder, at any depth, but those of a `RecordKind`. The empty string is the whole brain. */
  under(folder: string): readonly BrainFile[];
  /** The names at the top, each of which `under` takes. */
  topLevel(): string[];
  hasFolder(topLevelName: string): boolean;
  /** It lies behind a link into an installed programme, which nobody edits. */
  isInProgramme(path: string): boolean;
  /** A file at the top that was there earlier and is gone now. */
  vanished(name: string): boolean;
  leftOut(): readonly LeftOut[];
  /** The path as it is stored, with links followed. Undefined when it leads to what is left out. */
  resolve(path: string): string | undefined;
  /** The lines of a JSON log. It is the same array, grown, for as long as the file only grows. */
  log(path: string): readonly unknown[];
  /**
   * The rows that a query of the store gives. It runs again when `table` changes. Rows hold facts for
   * every viewer, so a gated brain has none: `lib/access` decides what shows of them.
   */
  select<Row>(table: string, sql: string, ...values: SqlValue[]): Row[];
  /** Set while rows may be missing, as at the first start of an old brain. */
  indexing(): Indexing | undefined;
  claims(): Claims;
  /** Names the database that claims are joined with. */
  claimSource(): string;
  database(): Database;
  /** Why the database's rows may be out of date. */
  sourceTroubles(): readonly Diagnostic[];
  live(): LiveSessions;
  host(): Host;
  outputs(): Outputs;
  history(): ChangeLog;
  /** Commits, and what other programs have saved. */
  outside(): Outside;
  /** Untracked: a view that depends on the time asks `isPast`, which wakes it at that time. */
  now(): number;
  isPast(time: number): boolean;
  countTokens(text: string): number;
}

/** How far the first reading of the brain's records has got. */
export interface Indexing {
  done: number;
  total: number;
}
