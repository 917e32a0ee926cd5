import { join } from 'node:path';
import type { Value } from './connection';
import { Database } from './database';
import { IndexDatabase } from './index-database';

/** What one copy of a brain keeps outside the brain, in its folder under `COSMOS_HOME`. */
export class Store {
  /** What exists nowhere else. It is only ever migrated. */
  readonly archive: Database;
  /** What was read from files that still exist. It can be deleted, and is then built again. */
  readonly index: IndexDatabase;

  constructor(copyFolder: string) {
    this.archive = new Database(join(copyFolder, 'archive.sqlite'));
    this.index = new IndexDatabase(join(copyFolder, 'index.sqlite'));
  }

  select<Row>(table: string, sql: string, values: Value[]): Row[] {
    const rows =
      this.index.select<Row>(table, sql, values) ?? this.archive.select<Row>(table, sql, values);
    if (!rows) throw new RangeError(table);
    return rows;
  }

  poll(): void {
    this.archive.poll();
    this.index.poll();
  }

  close(): void {
    this.archive.close();
    this.index.close();
  }
}
