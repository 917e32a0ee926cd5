import { statSync, watch, type FSWatcher } from 'node:fs';
import { backgroundTurn } from '../pending';
import { STATE_FOLDER, type FileIndex, type FolderObserver } from './file-index';

/** Long enough for an editor's save by rename to arrive as one change. */
const DEBOUNCE_MS = 12;
const RETRY_MS = 1000;
const RESCAN_MS = 30_000;

interface WatcherListener {
  /** Asked about each path that changes. True keeps the change from the index. */
  divert(path: string): boolean;
  /** Changes are ready for `flush`. */
  debounced(): void;
  rescanned(): Promise<void>;
}

/**
 * Keeps the index current. It holds one system watch per folder; chokidar holds one per file, which
 * a brain of 10,000 agents cannot afford. A slow rescan catches what the system never reported.
 */
export class Watcher implements FolderObserver {
  private readonly watches = new Map<string, { watcher: FSWatcher; identity: string }>();
  private readonly pending = new Set<string>();
  private readonly failed = new Set<string>();
  private retrying: NodeJS.Timeout | undefined;
  private debounce: NodeJS.Timeout | undefined;
  private readonly rescanning = setInterval(() => void this.rescan(), RESCAN_MS).unref();
  private closed = false;

  constructor(
    private readonly index: FileIndex,
    private readonly listener: WatcherListener,
  ) {
    index.observer = this;
  }

  folderAdded(folder: string): void {
    const absolute = `${this.index.root}/${folder}`;
    try {
      // A folder that was deleted and made again, as by a git checkout, needs a new watch.
      const { ino, birthtimeMs } = statSync(absolute);
      const identity = `${ino}:${birthtimeMs}`;
      if (this.closed || this.watches.get(folder)?.identity === identity) return;
      this.folderRemoved(folder);
      const watcher = watch(absolute, { persistent: false }, (_event, name) =>
        this.note(folder, name),
      );
      watcher.on('error', () => this.folderRemoved(folder));
      this.watches.set(folder, { watcher, identity });
    } catch {
      // Out of watches, or the folder is gone already: the rescan covers both.
    }
  }

  folderRemoved(folder: string): void {
    this.watches.get(folder)?.watcher.close();
    this.watches.delete(folder);
  }

  retry(path: string): void {
    if (this.closed) return;
    this.failed.add(path);
    this.retrying ??= setTimeout(() => {
      this.retrying = undefined;
      for (const each of this.failed) this.pending.add(each);
      this.failed.clear();
      this.listener.debounced();
    }, RETRY_MS).unref();
  }

  /** Applies the changes that are waiting. */
  flush(): void {
    clearTimeout(this.debounce);
    this.debounce = undefined;
    const paths = [...this.pending];
    this.pending.clear();
    this.index.refresh(paths);
  }

  async rescan(): Promise<void> {
    for (const folder of new Set(['', ...this.index.folderPaths()])) {
      if (this.closed) return;
      this.index.refresh([folder], true);
      await backgroundTurn();
    }
    this.listener.debounced();
    await this.listener.rescanned();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.debounce);
    clearTimeout(this.retrying);
    clearInterval(this.rescanning);
    for (const folder of [...this.watches.keys()]) this.folderRemoved(folder);
  }

  private note(folder: string, name: string | null): void {
    const path = [folder, name].filter(Boolean).join('/');
    if (this.listener.divert(path)) return;
    if (folder !== STATE_FOLDER) this.pending.add(path);
    this.debounce ??= setTimeout(() => this.listener.debounced(), DEBOUNCE_MS);
  }
}
