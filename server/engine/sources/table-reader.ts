import type Libsql from 'libsql';
import type { Row } from '@/lib/brain/row';
import { withSpareFields } from './claim-rows';

export function toRow(json: string): Row {
  const row = JSON.parse(json) as Record<string, string | undefined>;
  // Null and the empty string both mean that the column is not set.
  for (const name in row) row[name] ||= undefined;
  return withSpareFields(row);
}

export function columnsOf(connection: Libsql.Database, table: string): string[] {
  const columns = connection.prepare(`PRAGMA table_info(${table})`).all() as { name: string }[];
  return columns.map(({ name }) => name.toLowerCase());
}

/** Reads a table whatever its columns, as the JSON of each row with its number. Undefined if there is no such table. */
export function selectorFor(connection: Libsql.Database, table: string) {
  const ask = <Result>(query: string) => connection.prepare(query).all() as Result[];
  const columns = columnsOf(connection, table);
  if (columns.length === 0) return undefined;
  const [shape] = ask<{ type: string; wr: number }>(`PRAGMA table_list(${table})`);
  const hasRowIds = shape?.type === 'table' && !shape.wr;
  const pairs = columns
    .filter((name) => /^\w+$/.test(name))
    .slice(0, 60)
    .map((name) => `'${name}', CAST("${name}" AS TEXT)`);
  return {
    columns,
    hasRowIds,
    count: () => ask<{ count: number }>(`SELECT count(*) AS count FROM ${table}`)[0]?.count ?? 0,
    select(rest: string): [id: number, json: string][] {
      // One string crosses from SQLite many times faster than thousands of rows.
      const [result] = ask<{
        lines: string | null;
      }>(`SELECT group_concat(id || json, char(10)) AS lines FROM
        (SELECT ${hasRowIds ? 'rowid' : 'row_number() OVER ()'} AS id, json_object(${pairs.join(', ')}) AS json FROM ${table} ${rest})`);
      return (result?.lines?.split('\n') ?? []).map((line) => [
        parseInt(line),
        line.slice(line.indexOf('{')),
      ]);
    },
  };
}

/** Reads one small table. An unchanged row stays the same object. */
export class TableReader {
  private rows = new Map<string, Row>();

  constructor(
    private readonly table: string,
    /** Keeps only this many, newest first. */
    private readonly newest?: number,
  ) {}

  read(connection: Libsql.Database): Row[] {
    const selector = selectorFor(connection, this.table);
    const order = selector?.hasRowIds ? 'ORDER BY rowid DESC' : '';
    const lines = selector?.select(this.newest ? `${order} LIMIT ${this.newest}` : '') ?? [];
    this.rows = new Map(
      lines.map(([id, json]) => [id + json, this.rows.get(id + json) ?? toRow(json)]),
    );
    return [...this.rows.values()];
  }
}
