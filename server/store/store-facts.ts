import type { Value } from './connection';
import type { Table } from './database';

/** Sets the row that has this key, or with no facts deletes it. One that is the same is left alone, so no view runs again. */
export function storeFacts(
  table: Table,
  name: string,
  key: Record<string, Value>,
  facts: Record<string, Value> | undefined,
): void {
  const keys = Object.keys(key);
  const marks = (count: number) => Array.from({ length: count }, () => '?').join();
  if (!facts) {
    const sql = `DELETE FROM ${name} WHERE (${keys}) = (${marks(keys.length)})`;
    return void table.change(sql, ...Object.values(key));
  }
  const columns = Object.keys(facts);
  const given = columns.map((column) => `excluded.${column}`);
  const sql = `INSERT INTO ${name} (${keys}, ${columns}) VALUES (${marks(keys.length + columns.length)})
    ON CONFLICT (${keys}) DO UPDATE SET (${columns}) = (${given}) WHERE (${columns}) IS NOT (${given})`;
  table.change(sql, ...Object.values(key), ...Object.values(facts));
}
