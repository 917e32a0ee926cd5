import type { ReadonlySignal } from '@preact/signals-core';
import type { Brain } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/common';
import { Store } from '@/server/store/store';
import { FileIndex } from '../files/file-index';

/** Data that is not a file of the index, such as a database's rows. `LiveBrain` lists its sources. */
export interface Source<Data = unknown> {
  /** What was last read. It is a signal, so the views that read it follow its changes. */
  readonly data: ReadonlySignal<Data>;
  /** Why `data` may be out of date. */
  readonly trouble: ReadonlySignal<Diagnostic | undefined>;
  /**
   * Brings `data` up to date. It runs before every write, so it must be cheap when nothing has
   * changed. It never rejects: a failure becomes `trouble`.
   */
  refresh(): Promise<void>;
  /**
   * Hears of each path that changes in the brain. True means that the path is the source's own
   * storage, which the file index then leaves alone.
   */
  notice?(path: string): boolean;
  close(): void;
}

/** What a source is made with. `brain` is still being built then, so it may be read only later. */
export interface SourceContext {
  root: string;
  copyFolder: string;
  store: Store;
  brain: Brain;
  index: FileIndex;
  now(): number;
  /** Takes in the writes of other engines, and the files that have changed. */
  catchUp(): void;
}
