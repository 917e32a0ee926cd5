import { lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import path from 'node:path';

/** Watches chosen folders, and any folder that appears in one. A rescan covers what it misses. */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(private readonly changed: (file: string) => void) {}

  /** True if it was not watched before. */
  add(folder: string): boolean {
    if (this.watchers.has(folder)) return false;
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) =>
        this.note(path.join(folder, name ?? '')),
      );
      this.watchers.set(
        folder,
        watcher.on('error', () => this.remove(folder)),
      );
      return true;
    } catch {
      return false;
    }
  }

  /** Watches a folder with all that is in it, and reports the files that it holds already. */
  enter(folder: string): void {
    if (!this.add(folder)) return;
    try {
      for (const name of readdirSync(folder)) this.note(path.join(folder, name));
    } catch {
      this.remove(folder);
    }
  }

  close(): void {
    for (const folder of [...this.watchers.keys()]) this.remove(folder);
  }

  private note(entry: string): void {
    if (/\.jsonl?$/i.test(entry)) return this.changed(entry);
    if (path.basename(entry) === 'tool-results') return;
    try {
      if (lstatSync(entry).isDirectory()) this.enter(entry);
    } catch {
      this.remove(entry);
    }
  }

  private remove(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }
}
