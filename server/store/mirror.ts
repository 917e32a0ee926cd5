import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { Table } from './database';

// All in English: this is SQL.

/** A migration. Each row then notes how many transactions had changed its table when it was written. */
export function revisionsSql(name: string): string {
  const note = `BEGIN UPDATE ${name} SET revision = (SELECT changes FROM tables WHERE name = '${name}')
    WHERE rowid = new.rowid; END`;
  return `ALTER TABLE ${name} ADD revision INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX ${name}_by_revision ON ${name} (revision);
    CREATE TRIGGER ${name}_added AFTER INSERT ON ${name} ${note};
    CREATE TRIGGER ${name}_changed AFTER UPDATE ON ${name} ${note}`;
}

/**
 * All the rows of a table that has `revisionsSql`, by their `document`. After a change by any
 * process, only the rows that were written are read again, unless some were deleted.
 */
export function mirrorOf<Row extends { document: number }>(
  table: Table,
  name: string,
  columns: string,
): ReadonlySignal<{ rows: ReadonlyMap<number, Row> }> {
  const rows = new Map<number, Row>();
  let readUpTo = 0;
  function readFrom(revision: number): void {
    const sql = `SELECT ${columns} FROM ${name} WHERE revision >= ?`;
    for (const row of table.peek<Row>(sql, revision)) rows.set(row.document, row);
  }
  return computed(() => {
    const sql = `SELECT changes, (SELECT count(*) FROM ${name}) AS count FROM tables WHERE name = ?`;
    const [{ changes = 0, count = 0 } = {}] = table.rows<{ changes: number; count: number }>(
      sql,
      name,
    );
    readFrom(readUpTo);
    if (changes < readUpTo || rows.size !== count) {
      rows.clear();
      readFrom(0);
    }
    readUpTo = changes;
    return { rows };
  });
}
