import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { signal } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';
import { DAY } from '@/lib/base/time';
import type { Outputs } from '@/lib/brain/host';
import { RUNS_FOLDER } from '@/lib/brain/runs/runs';
import { outputSchema, type Output } from '@/lib/contract/work';
import type { Database, Table } from '@/server/store/database';
import { attempt, faultCode } from '@/server/system/faults';

// All in English: this is SQL.

/** Far more than the runner has jobs. The others are read from the table again. */
const IN_MEMORY = 64;
/** An output changes several times a second. */
const STORE_AFTER_MS = 2000;

const MIGRATIONS = [
  'CREATE TABLE step_outputs (run TEXT, token INTEGER, output TEXT NOT NULL, PRIMARY KEY (run, token))',
];
const GONE = ['CREATE TABLE gone_runs (run TEXT PRIMARY KEY, since INTEGER NOT NULL)'];
/** A run's log can come back, as when another branch of the brain was checked out for a while. */
const GRACE = 30 * DAY;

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

  /** Deletes the outputs of runs whose log has long been gone from the brain at `root`. */
  async sweep(root: string, now: number): Promise<void> {
    const names = await readdir(join(root, RUNS_FOLDER)).catch((error: unknown) =>
      faultCode(error) === 'ENOENT' ? [] : undefined,
    );
    // A folder that cannot be read says nothing of its runs. What a full disk refuses waits for the next sweep.
    if (names) attempt(() => this.keepOnly(new Set(names), now));
  }

  private keepOnly(logs: Set<string>, now: number): void {
    const runs = this.table.peek<{ run: string }>('SELECT DISTINCT run FROM step_outputs');
    const missing = JSON.stringify(
      runs.flatMap(({ run }) => (logs.has(`${run}.jsonl`) ? [] : run)),
    );
    const gone = this.archive.table('gone_runs', GONE);
    const expired = 'FROM gone_runs WHERE since <= ?';
    this.archive.transaction(() => {
      gone.change(
        'DELETE FROM gone_runs WHERE run NOT IN (SELECT value FROM json_each(?))',
        missing,
      );
      gone.change(
        'INSERT OR IGNORE INTO gone_runs SELECT value, ? FROM json_each(?)',
        now,
        missing,
      );
      this.table.change(
        `DELETE FROM step_outputs WHERE run IN (SELECT run ${expired})`,
        now - GRACE,
      );
      gone.change(`DELETE ${expired}`, now - GRACE);
    });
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
