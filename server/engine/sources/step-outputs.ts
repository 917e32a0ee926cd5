import { signal } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';
import type { Outputs } from '@/lib/brain/host';
import { outputSchema, type Output } from '@/lib/contract/work';
import type { Database, Table } from '@/server/store/database';
import { attempt } from '@/server/system/faults';

/** Far more than the runner has jobs. The others are read from the table again. */
const IN_MEMORY = 64;
/** An output changes several times a second. */
const STORE_AFTER_MS = 2000;

const MIGRATIONS = [
  'CREATE TABLE step_outputs (run TEXT, token INTEGER, output TEXT NOT NULL, PRIMARY KEY (run, token))',
];

export class StepOutputs implements Outputs {
  private readonly table: Table;
  private readonly recent = new LRUCache<string, Output>({ max: IN_MEMORY });
  private readonly unstored = new Map<string, [run: string, token: number, output: Output]>();
  private readonly changes = signal(0);
  private timer?: NodeJS.Timeout;

  constructor(private readonly archive: Database) {
    this.table = archive.table('step_outputs', MIGRATIONS);
  }

  of(run: string, token: number): Output | undefined {
    void this.changes.value;
    const key = `${run} ${token}`;
    if (!this.recent.has(key)) {
      const sql = 'SELECT output FROM step_outputs WHERE run = ? AND token = ?';
      const [row] = this.table.peek<{ output: string }>(sql, run, token);
      if (row) this.recent.set(key, outputSchema.parse(JSON.parse(row.output)));
    }
    return this.recent.get(key);
  }

  show(run: string, token: number, output: Output): void {
    this.recent.set(`${run} ${token}`, output);
    this.unstored.set(`${run} ${token}`, [run, token, output]);
    this.timer ??= setTimeout(() => this.store(), STORE_AFTER_MS).unref();
    this.changes.value = this.changes.peek() + 1;
  }

  /** What a full disk refuses is tried again with the next output. */
  store(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [key, [run, token, output]] of this.unstored)
      attempt(() => {
        const sql = 'REPLACE INTO step_outputs VALUES (?, ?, ?)';
        this.archive.transaction(() => this.table.change(sql, run, token, JSON.stringify(output)));
        this.unstored.delete(key);
      });
  }
}
