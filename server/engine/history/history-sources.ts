import { join } from 'node:path';
import { computed } from '@preact/signals-core';
import type { ChangeLog } from '@/lib/brain/change';
import type { Outside } from '@/lib/brain/outside';
import { CommitSource } from '../sources/commit-source';
import { DiskChanges } from '../sources/disk-changes';
import type { Source, SourceContext } from '../sources/source';
import { AuditLog } from './audit-log';

/** What changed in the brain: Cosmos's own writes, commits, and what other programs have saved. */
export class HistorySources {
  readonly audit: AuditLog;
  readonly sources: Source[];
  private readonly commits: CommitSource;
  private readonly diskChanges: DiskChanges;
  private readonly madeOutside = computed((): Outside => ({
    changes: [...this.diskChanges.data.value, ...this.commits.data.value].sort(
      (a, b) => b.at - a.at,
    ),
    texts: (change, ids) =>
      change.source === 'commit' ? this.commits.texts(change, ids) : this.diskChanges.texts(ids),
    trouble: this.commits.trouble.value,
  }));

  constructor({ root, copyFolder, brain, index, catchUp }: SourceContext) {
    this.audit = new AuditLog(root, join(copyFolder, 'cache'));
    this.commits = new CommitSource(index, () => brain.host().settings.projects);
    this.diskChanges = new DiskChanges(brain, index, join(copyFolder, 'outside'), catchUp);
    this.sources = [this.commits, this.diskChanges];
  }

  /** `indexFiles` reads the brain's folder for the first time. */
  load(indexFiles: () => void): void {
    this.audit.load();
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
    return this.audit.tracked();
  }

  outside(): Outside {
    return this.madeOutside.value;
  }

  close(): void {
    this.audit.save();
  }
}
