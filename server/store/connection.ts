import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';

/** A list is passed as JSON, for `json_each`. */
export type Value = string | number | Buffer | null | readonly (string | number)[];

const bound = (values: Value[]) =>
  values.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));

export const IN_MEMORY = ':memory:';
const LOCK_WAIT_MS = 10_000;
/** Each search has SQL of its own. */
const MOST_STATEMENTS = 500;

/** Each table's version, and how many transactions have changed it. */
const CATALOGUE = `CREATE TABLE IF NOT EXISTS tables (
  name TEXT PRIMARY KEY, version INTEGER NOT NULL, changes INTEGER NOT NULL DEFAULT 0)`;

/** One open SQLite file. What goes wrong is thrown as SQLite says it. */
export class Connection {
  private readonly sqlite: Libsql.Database;
  private readonly statements = new LRUCache<string, Libsql.Statement<[Value[]]>>({
    max: MOST_STATEMENTS,
    memoMethod: (sql) => this.sqlite.prepare<[Value[]]>(sql),
  });

  constructor(path: string, pragmas = '') {
    // Only a new file is opened this way: closing one would drop SQLite's locks on it.
    if (path !== IN_MEMORY && !existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      closeSync(openSync(path, 'a', 0o600));
    }
    try {
      this.sqlite = new Libsql(path, { timeout: LOCK_WAIT_MS });
    } catch (error) {
      // libsql gives this one failure no code.
      throw Object.assign(Object(error), { code: 'SQLITE_CANTOPEN' });
    }
    this.sqlite.exec(`PRAGMA journal_mode = WAL; ${pragmas} ${CATALOGUE}`);
  }

  query<Row>(sql: string, values: Value[] = []): Row[] {
    return this.statements.memo(sql).all(bound(values)) as Row[];
  }

  run(sql: string, values: Value[]): number {
    return this.statements.memo(sql).run(bound(values)).changes;
  }

  versionOf(table: string): number {
    const sql = 'SELECT version FROM tables WHERE name = ?';
    return this.query<{ version: number }>(sql, [table])[0]?.version ?? 0;
  }

  migrate(table: string, migrations: string[]): void {
    if (this.versionOf(table) >= migrations.length) return;
    this.exclusively(() => {
      // Another process may have done it while this one waited.
      const missing = migrations.slice(this.versionOf(table));
      for (const sql of missing) this.sqlite.exec(sql);
      this.run(
        `INSERT INTO tables (name, version) VALUES (?1, ?2)
         ON CONFLICT (name) DO UPDATE SET version = max(version, ?2)`,
        [table, migrations.length],
      );
    });
  }

  exclusively<T>(work: () => T): T {
    this.sqlite.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.sqlite.exec('COMMIT');
      return result;
    } finally {
      if (this.sqlite.inTransaction) this.sqlite.exec('ROLLBACK');
    }
  }

  close(): void {
    this.statements.clear();
    this.sqlite.close();
  }
}
