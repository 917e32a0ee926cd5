import { createHash, randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Brain } from '@/lib/brain/brain';
import type { Copy, CopyValue } from '@/lib/brain/copy';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Table } from '@/server/store/database';
import type { Store } from '@/server/store/store';
import { attempt, describeFault } from '@/server/system/faults';
import { readJson } from '@/server/system/read-file';
import { removeDrafts, replaceJson } from '@/server/system/replace-file';
import { AUDIT_FILE } from '../history/audit-log';
import { ReleasedValues } from './released-values';

const identitySchema = z.object({ version: z.literal(1), id: z.string().regex(/^[0-9a-f]{8}$/) });

// In English: this is SQL.
const MIGRATIONS = [
  'CREATE TABLE copy_values (name TEXT PRIMARY KEY, value TEXT, staged TEXT) WITHOUT ROWID',
];

/** Both are JSON. `staged` is the value of a write to the brain that has begun, and may have failed. */
interface Row {
  value: string | null;
  staged?: string | null;
}

const nameOf = (key: string) => createHash('sha256').update(key).digest('hex').slice(0, 32);

export function homeRefusal(error: unknown): Refusal {
  return new Refusal('unavailable', say('engine.home-unwritable', { cause: describeFault(error) }));
}

/** The `Copy` of a brain on disk: its id in `copy.json`, and a row of the archive for each key. */
export class CopyState implements Copy {
  private knownId: string | undefined;
  private readonly written = new Map<string, boolean>();
  private readonly table: Table;
  private readonly released: ReleasedValues;
  /** Staged values whose write was made, until the archive has been told so. */
  private readonly made = new Map<string, string>();

  constructor(
    private readonly folder: string,
    private readonly store: Store,
    private readonly brain: Pick<Brain, 'file'> & { root: string },
  ) {
    this.table = store.archive.table('copy_values', MIGRATIONS);
    this.released = new ReleasedValues(folder);
    removeDrafts(folder);
    // What cannot be moved now, as on a full disk, is moved at the next start.
    this.migrate().catch(() => undefined);
  }

  get id(): string {
    const fresh = () => randomBytes(4).toString('hex');
    // Reading needs no home. A write that does need it is refused in `stage`, with the cause.
    return (this.knownId ??= attempt(() => this.storeId(fresh())) ?? fresh());
  }

  recall(key: string): unknown {
    const name = nameOf(key);
    try {
      const { value, staged } = this.rowOf(name) ?? {};
      const json = staged && staged === this.made.get(name) ? staged : value;
      return json ? JSON.parse(json) : undefined;
    } catch {
      return null;
    }
  }

  knows(key: string): boolean {
    return this.rowOf(nameOf(key)) !== undefined;
  }

  wrote(logPath: string): boolean {
    const audit = join(this.brain.root, AUDIT_FILE);
    const found =
      this.written.get(logPath) ??
      (fs.existsSync(audit) && fs.readFileSync(audit).includes(JSON.stringify(logPath)));
    this.written.set(logPath, found);
    return found;
  }

  isCurrent(logPath: string): boolean {
    const path = join(this.brain.root, logPath);
    const stats = fs.existsSync(path) ? fs.statSync(path) : undefined;
    return (stats?.isFile() ? stats.size : undefined) === this.brain.file(logPath)?.bytes;
  }

  /**
   * Does all that can fail before the brain is written, under its write lock. The function that it
   * returns puts the values in place, and is called once the write is made.
   */
  stage(values: readonly CopyValue[]): () => void {
    if (values.length === 0) return () => undefined;
    const staged = new Map(
      values.map(({ key, value }) => [nameOf(key), JSON.stringify(value ?? null)]),
    );
    this.storeId(this.id);
    this.store.archive.transaction(() => {
      this.confirm();
      this.adopt([...staged.keys()]);
      const sql = `INSERT INTO copy_values (name, staged) VALUES (?1, ?2)
                   ON CONFLICT (name) DO UPDATE SET staged = ?2`;
      for (const row of staged) this.table.change(sql, ...row);
    });
    this.made.clear();
    return () => {
      for (const [name, json] of staged) this.made.set(name, json);
      // The brain is written, so a disk that has just filled is no refusal. The next write tries again.
      attempt(() => {
        this.store.archive.transaction(() => this.confirm());
        this.made.clear();
      });
    };
  }

  private confirm(): void {
    const sql =
      'UPDATE copy_values SET value = staged, staged = NULL WHERE name = ? AND staged = ?';
    for (const row of this.made) this.table.change(sql, ...row);
  }

  private rowOf(name: string): Row | undefined {
    // Read first, since another process may move it into the table at any moment.
    const released = this.released.read(name);
    return this.table.peek<Row>('SELECT * FROM copy_values WHERE name = ?', name)[0] ?? released;
  }

  private async migrate(): Promise<void> {
    const { archive } = this.store;
    const batches = this.released.migrate((names) => archive.transaction(() => this.adopt(names)));
    while (!batches.next().done) await sleep(10, undefined, { ref: false });
  }

  private adopt(names: string[]): void {
    const sql = 'INSERT OR IGNORE INTO copy_values (name, value) VALUES (?, ?)';
    for (const name of names) {
      const released = this.released.read(name);
      if (released) this.table.change(sql, name, released.value);
    }
  }

  /** Stores `id` unless the copy has one, and returns the one that it then has. */
  private storeId(id: string): string {
    const path = join(this.folder, 'copy.json');
    const stored = () => readJson(path, identitySchema)?.id;
    return (
      stored() ??
      this.store.archive.transaction(() => {
        if (!stored()) replaceJson(path, { version: 1, id, brain: this.brain.root });
        return stored() ?? id;
      })
    );
  }
}
