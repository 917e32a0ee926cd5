import { statSync, type Stats } from 'node:fs';
import { signal, untracked } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';
import { groupBy } from '@/lib/base/lists';
import type { Brain } from '@/lib/brain/brain';
import { copiedFrom, originalOf } from '@/lib/brain/copies';
import { baseName, contains, folderOf, stem } from '@/lib/brain/paths';
import type { Facts, RecordKind } from '@/lib/brain/record-kind';
import type { Table } from '@/server/store/database';
import { IndexDatabase } from '@/server/store/index-database';
import { storeFacts } from '@/server/store/store-facts';
import { attempt } from '@/server/system/faults';
import { DiskFile, stampOf } from '../files/disk-file';
import { FileIndex } from '../files/file-index';
import { RecordFiles } from './record-files';
const OPEN_FILES = 1000;
/** A time that names no zone is read in the machine's, so a row holds for that zone alone. */
const ZONE = [0, 6].map((month) => new Date(2020, month).getTimezoneOffset()).join();

export interface RecordSurroundings {
  index: IndexDatabase;
  stamps: RecordFiles;
  files: FileIndex;
  brain: Brain;
}

/** The rows of one kind of record, and the files that they were read from. */
export class RecordTable {
  private readonly rows: Table;
  private readonly opened = new LRUCache<string, DiskFile>({ max: OPEN_FILES });
  /** Changes with any file of these records. */
  readonly version = signal(0);

  constructor(
    readonly kind: RecordKind,
    private readonly around: RecordSurroundings,
  ) {
    const earlier = Array<string>(kind.version - 1).fill('');
    const anew = `DROP TABLE IF EXISTS ${kind.table}; ${kind.schema}`;
    this.rows = around.index.table(kind.table, [...earlier, anew]);
  }

  /** Templates, hidden files and what may be a stray copy stay in the file index, for Health to judge. */
  ownsName(name: string): boolean {
    const isRecord = this.kind.names.test(name) || (this.kind.hasFolders && !name.includes('.'));
    return !!isRecord && /^[^_.]/.test(name) && originalOf(name) === name;
  }

  /** Whether `open` is the way to this file, unless it is a link. */
  owns(path: string): boolean {
    return this.kind.folders.some((folder) => {
      const [name = '', ...below] = path.slice(folder.length + 1).split('/');
      const isDeep = below.length > 0;
      if (!contains(folder, path) || (isDeep && this.kind.names.test(name))) return false;
      return this.ownsName(name);
    });
  }

  stampOf(stats: Stats | undefined): string | undefined {
    return stats && `${this.kind.version}:${ZONE}:${stampOf(stats)}`;
  }

  /** Links are followed, since a row is read from what they lead to. */
  stat(path: string): Stats | undefined {
    return attempt(() => statSync(`${this.around.files.root}/${path}`, { throwIfNoEntry: false }));
  }

  /** A file that turns out to differ from its row is read again a moment later. */
  open(path: string): DiskFile | undefined {
    void this.version.value;
    const known = this.opened.get(path);
    if (known) return known;
    const { files, stamps } = this.around;
    const stats = this.stat(path);
    const file = stats?.isFile() ? files.fileAt(path, stats) : undefined;
    const [folder, name] = [folderOf(path), baseName(path)];
    if (!file || !this.kind.folders.includes(folder)) return file;
    if (stamps.stampsOf(folder, [name]).get(name) !== this.stampOf(stats)) files.retry(path);
    this.opened.set(path, file);
    return file;
  }

  /** Reads again the records that these files belong to. Readers are told in the caller's batch. */
  refresh(paths: string[]): void {
    let hasChanged = false;
    const records = [...groupBy(paths, stem)].map(([id, changed]) => {
      const found = [...new Set([...changed, ...this.pathsOf(id)])].sort().map((path) => {
        const stats = this.stat(path);
        const isSame = !!stats && !!this.opened.get(path)?.isCurrent(stats);
        hasChanged ||= !isSame;
        return { path, stats: stats?.isFile() ? stats : undefined, isSame };
      });
      const files = found.flatMap((each) => this.reopen(each) ?? []);
      return { id, found, facts: untracked(() => this.read(files)), files };
    });
    this.around.index.transaction(() => {
      // One that met a passing fault comes back by itself.
      for (const { id, found, facts, files } of records) {
        if (files.some(({ mustReread }) => mustReread)) continue;
        storeFacts(this.rows, this.kind.table, { id }, facts);
        for (const { path, stats } of found) this.around.stamps.set(path, this.stampOf(stats));
      }
    });
    if (hasChanged) this.version.value = this.version.peek() + 1;
  }

  private pathsOf(id: string): string[] {
    return this.kind.folders.flatMap((folder) =>
      this.around.stamps
        .names(folder, `${id}.`, `${id}/`, -1)
        .flatMap((name) => (stem(name) === id ? `${folder}/${name}` : [])),
    );
  }

  private reopen({ path, stats, isSame }: { path: string; stats?: Stats; isSame: boolean }) {
    if (isSame) return this.opened.get(path);
    this.opened.delete(path);
    const { files } = this.around;
    const indexed = untracked(() => files.indexedFile(path));
    if (indexed || !stats || !this.kind.names.test(path) || !this.owns(path)) return indexed;
    const file = files.fileAt(path, stats);
    if (file) this.opened.set(path, file);
    return file;
  }

  private read(all: DiskFile[]): Facts | undefined {
    const { brain } = this.around;
    const files = all.filter(
      ({ path }) =>
        this.kind.names.test(path) && /^[^_.]/.test(baseName(path)) && !copiedFrom(brain, path),
    );
    return files.length > 0 ? this.kind.read(files, brain) : undefined;
  }
}
