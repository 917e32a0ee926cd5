import { signal } from '@preact/signals-core';
import type { Indexing } from '@/lib/brain/brain';
import { originalOf } from '@/lib/brain/copies';
import { baseName, folderOf } from '@/lib/brain/paths';
import type { RecordKind } from '@/lib/brain/record-kind';
import { toRefusal } from '@/server/system/faults';
import { DiskFile } from '../files/disk-file';
import type { RecordKeeper } from '../files/file-index';
import { backgroundTurn } from '../pending';
import type { SourceContext } from '../sources/source';
import { RecordFiles } from './record-files';
import { RecordFolder } from './record-folder';
import { RecordTable } from './record-table';
/** More changed files than this, as after a checkout, are read in the background. */
const READ_AT_ONCE = 400;
const SLICE_MS = 40;

/** Keeps the rows of runs, proposals and claims in step with their files, without holding the server. */
export class Records implements RecordKeeper {
  readonly indexing = signal<Indexing | undefined>(undefined);
  private readonly tables: RecordTable[];
  private readonly folders: RecordFolder[];
  private readonly changed = new Map<RecordFolder, Set<string>>();
  private working: Promise<void> | undefined;
  private isClosed = false;
  /** Runs after rows have changed, before the readers are told. */
  onRead = () => {};

  constructor(
    kinds: RecordKind[],
    private readonly context: SourceContext,
  ) {
    const {
      store: { index },
      index: files,
      brain,
    } = context;
    const around = { index, files, brain, stamps: new RecordFiles(index) };
    this.tables = kinds.map((kind) => new RecordTable(kind, around));
    this.folders = this.tables.flatMap((table) =>
      table.kind.folders.map((path) => new RecordFolder(path, table, around)),
    );
    files.records = this;
    index.onEmptied(() => void this.compareAll());
  }

  open(path: string): DiskFile | undefined {
    return this.tables.find((table) => table.owns(path))?.open(path);
  }

  look(folder: string): string[] | undefined {
    return this.folderAt(folder)?.look();
  }

  take(path: string): boolean {
    const folder = this.folderAt(folderOf(path));
    if (!folder) return false;
    this.changed.set(folder, (this.changed.get(folder) ?? new Set()).add(path));
    return folder.table.ownsName(baseName(path));
  }

  /** A folder may have gone while no engine ran, and then nothing visits it. */
  lookAtMissing(): void {
    const missing = this.folders.filter(({ path, table }) => !table.stat(path));
    for (const folder of missing)
      for (const name of folder.look()) this.take(`${folder.path}/${name}`);
  }

  flush(): void {
    const changed = [...this.changed];
    this.changed.clear();
    for (const [folder, paths] of changed) {
      if (paths.size > READ_AT_ONCE) {
        folder.compare(true);
        continue;
      }
      // Whether a name such as "a 2.yml" is a stray copy depends on the files beside it.
      const others = this.context.index
        .namesIn(folder.path)
        .map((name) => `${folder.path}/${name}`);
      folder.table.refresh([
        ...new Set([...paths, ...others.filter((path) => originalOf(path) !== path)]),
      ]);
      folder.noteListing();
    }
    if (changed.length > 0) this.onRead();
    this.publish();
    if (this.folders.some(({ steps }) => steps))
      this.working ??= this.work()
        .catch((error: unknown) => void (this.isClosed || toRefusal(error)))
        .finally(() => (this.working = undefined));
  }

  /** Compares every record with the disk. */
  compareAll(): Promise<void> {
    for (const folder of this.folders) folder.compare(true);
    this.flush();
    return this.idle();
  }

  async idle(): Promise<void> {
    await this.working;
  }

  close(): void {
    this.isClosed = true;
  }

  private folderAt(path: string): RecordFolder | undefined {
    return this.folders.find((folder) => folder.path === path);
  }

  private publish(): void {
    const all = this.folders.flatMap(({ progress }) => progress ?? []);
    const sum = (part: keyof Indexing) => all.reduce((total, each) => total + each[part], 0);
    // A folder that is finished still counts, so that the share never falls.
    const total = Math.max(sum('total'), this.indexing.peek()?.total ?? 0);
    const now = all.length > 0 ? { done: total - sum('total') + sum('done'), total } : undefined;
    if (JSON.stringify(now) !== JSON.stringify(this.indexing.peek())) this.indexing.value = now;
  }

  /** The folders take turns, so that each soon shows its newest records. */
  private async work(): Promise<void> {
    for (let busy; (busy = this.folders.filter(({ steps }) => steps)).length > 0;) {
      for (const folder of busy) {
        await backgroundTurn();
        const paths = await this.nextSlice(folder);
        if (this.isClosed) return;
        this.context.index.refresh(paths);
        if (!folder.steps) folder.noteListing();
      }
    }
  }

  /** Some changed paths, or none if finding any takes a while. */
  private async nextSlice(folder: RecordFolder): Promise<string[]> {
    const { steps } = folder;
    for (const start = performance.now(); !this.isClosed && performance.now() - start < SLICE_MS;) {
      const step = await steps?.next();
      if (step?.done && folder.steps === steps) folder.steps = folder.progress = undefined;
      if (!step || step.done || step.value.length > 0) return step?.value ?? [];
    }
    return [];
  }
}
