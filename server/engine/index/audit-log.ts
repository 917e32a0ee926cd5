import { signal } from '@preact/signals-core';
import { changeRecordSchema, type ChangeLog, type ChangeRecord } from '@/lib/brain/change';
import { STATE_FOLDER } from './file-index';
import { HistoryRepository } from './history-repository';
import { LogTail } from './log-tail';

export const AUDIT_FILE = `${STATE_FOLDER}/audit.jsonl`;
const REMEMBERED_KEYS = 2000;

/** Who wrote what and when, as every engine on this brain appends it. */
export class AuditLog implements ChangeLog {
  changes: ChangeRecord[] = [];
  readonly repository: HistoryRepository;
  private readonly tail: LogTail;
  private readonly byId = new Map<string, ChangeRecord>();
  private readonly undos = new Map<string, string>();
  private readonly retries = new Map<string, NonNullable<ChangeRecord['retry']>>();
  private readonly revision = signal(0);

  constructor(root: string) {
    this.tail = new LogTail(`${root}/${AUDIT_FILE}`);
    this.repository = new HistoryRepository(`${root}/${STATE_FOLDER}/history.git`);
  }

  tracked(): ChangeLog {
    void this.revision.value;
    return this;
  }

  find(id: string): ChangeRecord | undefined {
    return this.byId.get(id);
  }

  /** An undo that was itself undone no longer counts. */
  undoneBy(id: string): string | undefined {
    const undo = this.undos.get(id);
    return undo && !this.undoneBy(undo) ? undo : undefined;
  }

  version(blob: string): Buffer {
    return this.repository.readVersion(blob);
  }

  earlierTry(by: string, key: string): ChangeRecord['retry'] {
    return this.retries.get(`${by} ${key}`);
  }

  /** Reads the new records, and returns the paths that they wrote. */
  poll(): string[] {
    const { records, restarted } = this.tail.poll();
    if (restarted) {
      this.changes = [];
      for (const map of [this.byId, this.undos, this.retries]) map.clear();
    }
    const known = this.changes.length;
    const added = records.flatMap((record) => changeRecordSchema.safeParse(record).data ?? []);
    for (const change of added) this.remember(change);
    if (restarted || this.changes.length > known) this.revision.value = this.revision.peek() + 1;
    return added.flatMap(({ files, logs, tier }) => [
      ...files.map(({ path }) => path),
      ...logs,
      ...(tier ? [tier.path] : []),
    ]);
  }

  private remember({ retry, ...change }: ChangeRecord): void {
    if (retry) this.retries.set(`${change.by} ${retry.key}`, retry);
    if (this.retries.size > REMEMBERED_KEYS)
      this.retries.delete(this.retries.keys().next().value ?? '');
    if (change.files.length === 0 && !change.tier) return;
    this.changes.push(change);
    this.byId.set(change.id, change);
    if (change.undoes && this.byId.has(change.undoes) && change.undoes !== change.id) {
      this.undos.set(change.undoes, change.id);
    }
  }
}
