import type { EventKey, RunDetail, RunDetails } from '@/lib/brain/run-details';
import { reviveMessages, withMessages } from '@/lib/contract/stored-messages';
import type { Database, Table } from '@/server/store/database';

const MIGRATIONS = [
  `CREATE TABLE run_details (run TEXT, seq INTEGER, at INTEGER, fields TEXT NOT NULL, payload TEXT,
     PRIMARY KEY (run, seq, at))`,
];

export class StoredRunDetails implements RunDetails {
  private readonly table: Table;

  constructor(private readonly archive: Database) {
    this.table = archive.table('run_details', MIGRATIONS);
  }

  fieldsOf(event: EventKey): unknown {
    const json = this.read('fields', event);
    return json && reviveMessages(JSON.parse(json));
  }

  payloadOf(event: EventKey): string | undefined {
    return this.read('payload', event);
  }

  add(details: readonly RunDetail[]): void {
    if (details.length === 0) return;
    this.archive.transaction(() => {
      for (const { run, seq, at, fields, payload = null } of details) {
        const row = [run, seq, at, JSON.stringify(withMessages(fields)), payload];
        this.table.change('REPLACE INTO run_details VALUES (?, ?, ?, ?, ?)', ...row);
      }
    });
  }

  private read(column: 'fields' | 'payload', { run, seq, at }: EventKey): string | undefined {
    const sql = `SELECT ${column} AS json FROM run_details WHERE run = ? AND seq = ? AND at = ?`;
    return this.table.peek<{ json: string | null }>(sql, run, seq, at)[0]?.json ?? undefined;
  }
}
