import { signal } from '@preact/signals-core';
import type { ChangeLog } from '@/lib/brain/change';
import type { Outside } from '@/lib/brain/outside';
import { attempt } from '@/server/system/faults';
import { CommitSource } from './commit-source';
import { DiskChanges } from './disk-changes';
import type { Source, SourceContext } from '../sources/source';
import { AuditLog } from './audit-log';
import { moveReleasedSaves } from './released-saves';
import { SaveRows } from './save-rows';

/** What changed in the brain: Cosmos's own writes, commits, and what other programs have saved. */
export class HistorySources {
  readonly audit: AuditLog;
  readonly sources: Source[];
  private readonly diskChanges: DiskChanges;
  private readonly madeOutside: Outside;
  private hasStarted = false;

  constructor(context: SourceContext) {
    const { root, copyFolder, store } = context;
    const [commits, saves] = [new CommitSource(context), new SaveRows(store.archive)];
    // What cannot be moved now stays where it is, for the next start.
    attempt(() => moveReleasedSaves(`${copyFolder}/outside`, saves));
    this.audit = new AuditLog(root, store.index);
    this.diskChanges = new DiskChanges(context, saves);
    this.madeOutside = {
      commits: (span) => commits.within(span),
      saves: (span) => saves.within(span),
      find: (id) => saves.find(id) ?? commits.find(id),
      creating: (path) => [...saves.creating(path), ...commits.creating(path)],
      texts: (change, ids) =>
        change.source === 'commit' ? commits.texts(change, ids) : saves.texts(ids),
      trouble: () => commits.trouble.value,
    };
    const writes: Source = {
      data: this.audit.percentRead,
      trouble: signal(undefined),
      refresh: () => this.refresh(),
      close: () => this.close(),
    };
    this.sources = [commits, writes];
  }

  /** `indexFiles` reads the brain's folder for the first time. */
  load(indexFiles: () => void): void {
    void this.audit.readOn();
    indexFiles();
    this.diskChanges.start();
  }

  /** `refresh` gets the paths that engines have written since the last call. */
  catchUp(refresh: (written: string[]) => void): void {
    const written = this.audit.poll();
    refresh(written);
    this.diskChanges.forget(written);
  }

  history(): ChangeLog {
    return this.audit;
  }

  outside(): Outside {
    return this.madeOutside;
  }

  close(): void {
    this.diskChanges.close();
    this.audit.close();
  }

  /** A start does not wait for the whole log. A write does, since it must know of all before it. */
  private async refresh(): Promise<void> {
    const reading = this.audit.readOn();
    if (this.hasStarted && reading) await reading;
    this.hasStarted = true;
    this.diskChanges.record();
  }
}
