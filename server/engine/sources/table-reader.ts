import type Libsql from 'libsql';
import type { Row } from '@/lib/brain/row';
import { withSpareFields } from './claim-rows';

function toRow(json: string): Row {
  const row = JSON.parse(json) as Record<string, string | undefined>;
  // Null and the empty string both mean that the column is not set.
  for (const name in row) row[name] ||= undefined;
  return row;
}

export function columnsOf(connection: Libsql.Database, table: string): string[] {
  const columns = connection.prepare(`PRAGMA table_info(${table})`).all() as { name: string }[];
  return columns.map(({ name }) => name.toLowerCase());
}

const ENDED = ['closed', 'failed'];

/** Reads one table, whatever its columns. An unchanged row stays the same object. */
export class TableReader {
  private rows = new Map<number, { json: string; row: Row }>();

  constructor(
    private readonly table: string,
    /** Keeps only this many, newest first. */
    private readonly newest?: number,
  ) {}

  /**
   * With `quickly`, rows that had ended and still have are taken as they were: nearly all of a
   * long-lived claims table. The caller follows up with a full read.
   */
  read(connection: Libsql.Database, quickly = false): Row[] {
    const ask = <Result>(query: string) => connection.prepare(query).all() as Result[];
    const { table } = this;
    const columns = columnsOf(connection, table);
    if (columns.length === 0) return [];
    const [shape] = ask<{ type: string; wr: number }>(`PRAGMA table_list(${table})`);
    const hasRowIds = shape?.type === 'table' && !shape.wr;
    const pairs = columns
      .filter((name) => /^\w+$/.test(name))
      .slice(0, 60)
      .map((name) => `'${name}', CAST("${name}" AS TEXT)`);

    const select = (rest: string) => {
      // One string crosses from SQLite many times faster than thousands of rows.
      const [result] = ask<{
        lines: string | null;
      }>(`SELECT group_concat(id || json, char(10)) AS lines FROM
        (SELECT ${hasRowIds ? 'rowid' : 'row_number() OVER ()'} AS id, json_object(${pairs.join(', ')}) AS json FROM ${table} ${rest})`);
      return (result?.lines?.split('\n') ?? []).map((line) => {
        const [id, json] = [parseInt(line), line.slice(line.indexOf('{'))];
        const known = this.rows.get(id);
        return [
          id,
          known?.json === json ? known : { json, row: withSpareFields(toRow(json)) },
        ] as const;
      });
    };

    if (quickly && hasRowIds && columns.includes('status')) {
      for (const [id, entry] of select(this.mayHaveChanged())) this.rows.set(id, entry);
      const [counted] = ask<{ count: number }>(`SELECT count(*) AS count FROM ${table}`);
      if (counted?.count === this.rows.size) return this.list();
    }
    // In English: SQL.
    const order = hasRowIds ? 'ORDER BY rowid DESC' : '';
    this.rows = new Map(select(this.newest ? `${order} LIMIT ${this.newest}` : ''));
    return this.list();
  }

  private mayHaveChanged(): string {
    let last = 0;
    const unended: number[] = [];
    for (const [id, { row }] of this.rows) {
      last = Math.max(last, id);
      if (!ENDED.includes(row.status ?? '')) unended.push(id);
    }
    return `WHERE rowid >= ${last} OR status NOT IN ('${ENDED.join("', '")}') OR rowid IN (${unended.join()})`;
  }

  private list(): Row[] {
    return [...this.rows.values()].map(({ row }) => row);
  }
}
