import { closeSync, existsSync, mkdirSync, openSync, utimesSync, watch } from 'node:fs';
import type { FSWatcher } from 'node:fs';
import { dirname } from 'node:path';
import { batch, signal, type Signal } from '@preact/signals-core';
import Libsql from 'libsql';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { attempt, describeFault, faultCode } from '@/server/system/faults';

// All in English: this is SQL.

export type Value = string | number | Buffer | null;

const LOCK_WAIT_MS = 10_000;

/** Each table's version, and how many transactions have changed it. */
const CATALOGUE = `CREATE TABLE IF NOT EXISTS tables (
  name TEXT PRIMARY KEY, version INTEGER NOT NULL, changes INTEGER NOT NULL DEFAULT 0)`;

/** A view that reads a table is computed again when any process changes that table. */
export interface Table {
  rows<Row>(sql: string, ...values: Value[]): Row[];
  /** As `rows`, for a caller that must not be computed again. */
  peek<Row>(sql: string, ...values: Value[]): Row[];
  /** Returns how many rows it changed. A failure is a refusal that names the file. */
  change(sql: string, ...values: Value[]): number;
}

/** One SQLite file, which several processes share. */
export class Database {
  private readonly connection: Libsql.Database;
  private readonly statements = new Map<string, Libsql.Statement<[Value[]]>>();
  private readonly changeCounts = new Map<string, Signal<number>>();
  /** The tables that the open transaction has changed. */
  private changed: Set<string> | undefined;
  private watcher: FSWatcher | undefined;
  /** Why nothing can be written. The tables are then empty, so that the brain can still be read. */
  private readonly refusal: Refusal | undefined;

  constructor(readonly path: string) {
    try {
      this.connection = this.open();
    } catch (error) {
      this.refusal = this.refusalFor(error);
      this.connection = new Libsql(':memory:');
      this.connection.exec(CATALOGUE);
    }
  }

  /**
   * Makes a table, or brings it up to date. `migrations` holds the SQL of each version, oldest
   * first, and a released one is never edited.
   */
  table(name: string, migrations: string[]): Table {
    if (this.versionOf(name) < migrations.length) this.migrate(name, migrations);
    if (this.versionOf(name) > migrations.length)
      throw new Refusal('unavailable', say('store.from-newer-release', { path: this.path }));
    const changes = this.changeCounts.get(name) ?? signal(0);
    this.changeCounts.set(name, changes);
    this.poll();
    const peek = <Row>(sql: string, ...values: Value[]) => this.query<Row>(sql, values);
    return {
      peek,
      rows: <Row>(sql: string, ...values: Value[]) => {
        void changes.value;
        return peek<Row>(sql, ...values);
      },
      change: (sql, ...values) =>
        this.transaction(() => {
          const count = this.prepared(sql).run(values).changes;
          if (count > 0) this.changed?.add(name);
          return count;
        }),
    };
  }

  /** No other process writes while `work` runs, and its changes are stored all or not at all. */
  transaction<T>(work: () => T): T {
    if (this.changed) return work();
    if (this.refusal) throw this.refusal;
    const changed = (this.changed = new Set());
    const result = this.exclusively(() => {
      const made = work();
      for (const name of changed)
        this.prepared('UPDATE tables SET changes = changes + 1 WHERE name = ?').run([name]);
      return made;
    });
    if (changed.size === 0) return result;
    // SQLite makes a commit visible in shared memory, which no watcher of files reports.
    attempt(() => utimesSync(this.path, new Date(), new Date()));
    this.poll();
    return result;
  }

  /** Takes in what other processes have written. It runs by itself when they say so. */
  poll(): void {
    const counts = this.query<{ name: string; changes: number }>('SELECT * FROM tables', []);
    batch(() => {
      for (const { name, changes } of counts) {
        const known = this.changeCounts.get(name);
        if (known) known.value = changes;
      }
    });
  }

  close(): void {
    this.watcher?.close();
    this.statements.clear();
    this.connection.close();
  }

  private open(): Libsql.Database {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    // Only a new file is opened this way: closing one would drop SQLite's locks on it.
    if (!existsSync(this.path)) closeSync(openSync(this.path, 'a', 0o600));
    const connection = new Libsql(this.path, { timeout: LOCK_WAIT_MS });
    connection.exec(`PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; ${CATALOGUE}`);
    this.watcher = attempt(() =>
      watch(this.path, { persistent: false }, () => attempt(() => this.poll())),
    );
    return connection;
  }

  private versionOf(name: string): number {
    const sql = 'SELECT version FROM tables WHERE name = ?';
    return this.query<{ version: number }>(sql, [name])[0]?.version ?? 0;
  }

  private migrate(name: string, migrations: string[]): void {
    this.exclusively(() => {
      // Another process may have done it while this one waited.
      const missing = migrations.slice(this.versionOf(name));
      if (missing.length === 0) return;
      for (const sql of missing) this.connection.exec(sql);
      this.prepared(
        `INSERT INTO tables (name, version) VALUES (?1, ?2)
         ON CONFLICT (name) DO UPDATE SET version = ?2`,
      ).run([name, migrations.length]);
    });
  }

  private exclusively<T>(work: () => T): T {
    try {
      this.connection.exec('BEGIN IMMEDIATE');
      const result = work();
      this.connection.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.connection.inTransaction) this.connection.exec('ROLLBACK');
      throw faultCode(error)?.startsWith('SQLITE') ? this.refusalFor(error) : error;
    } finally {
      this.changed = undefined;
    }
  }

  private query<Row>(sql: string, values: Value[]): Row[] {
    return this.prepared(sql).all(values) as Row[];
  }

  private prepared(sql: string) {
    const statement = this.statements.get(sql) ?? this.connection.prepare<[Value[]]>(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private refusalFor(error: unknown): Refusal {
    const cause = describeFault(error);
    return new Refusal('unavailable', say('store.cannot-write', { path: this.path, cause }));
  }
}
