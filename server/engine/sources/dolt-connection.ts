import type { Connection, RowDataPacket } from 'mysql2/promise';
import type { Row } from '@/lib/brain/row';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import { faultCode } from '@/server/system/faults';
import { rowOf } from './claim-rows';
import type { DoltAddress } from './database-settings';

const TIMEOUT_MS = 4000;

/** The server answers, with tables that are not CORTEX's. */
export class OtherShape extends Error {
  constructor(readonly text: Text) {
    super(String(text));
  }
}

/** The server understood and said no, so the connection is still good. */
function isAnswer(error: unknown): boolean {
  return error instanceof Error && 'sqlState' in error && !('fatal' in error && error.fatal);
}

/** The server's own words are left out, since they repeat the settings. */
function causeOf(error: unknown): [code: string, message: Text] {
  const code = faultCode(error) ?? '';
  if (error instanceof OtherShape)
    return ['database_shape', say('engine.dolt-schema-mismatch', { text: error.text })];
  if (code === 'ER_BAD_DB_ERROR') return ['database_shape', say('engine.dolt-database-unknown')];
  if (/ACCESS_DENIED|NOT_PRIVILEGED/.test(code))
    return ['database_denied', say('engine.dolt-user-refused')];
  if (/TIMEOUT|TIMEDOUT|DEADLOCK/.test(code)) return ['database_slow', say('engine.dolt-timeout')];
  if (isAnswer(error)) return ['database_unreadable', say('engine.dolt-query-refused', { code })];
  return ['database_down', say('engine.dolt-unreachable')];
}

export function describeTrouble(error: unknown): Diagnostic {
  const [code, message] = causeOf(error);
  return { code, severity: 'error', message };
}

export function quoted(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** A connection over the MySQL protocol, on which every query has a time limit. */
export class DoltConnection {
  private constructor(
    private readonly connection: Connection,
    readonly database: string,
  ) {}

  static async open(address: DoltAddress): Promise<DoltConnection> {
    const { default: mysql } = await import('mysql2/promise');
    const connection = await mysql.createConnection({
      ...address,
      connectTimeout: TIMEOUT_MS,
      // Times are UTC with no zone. As text, they are never read in this machine's zone.
      dateStrings: true,
      jsonStrings: true,
      flags: ['-LOCAL_FILES'],
    });
    // A connection that breaks while idle fails its next query, which reports it.
    connection.on('error', () => {});
    return new DoltConnection(connection, address.database);
  }

  async run(sql: string, values: string[] = []): Promise<void> {
    await this.connection.query({ sql, values, timeout: TIMEOUT_MS });
  }

  async table(sql: string, values: string[] = []) {
    const query = { sql, values, timeout: TIMEOUT_MS, rowsAsArray: true };
    const [rows, fields] = await this.connection.query<RowDataPacket[][]>(query);
    return { columns: fields.map(({ name }) => name.toLowerCase()), rows: rows as unknown[][] };
  }

  async rows(sql: string, values: string[] = []): Promise<Row[]> {
    const { columns, rows } = await this.table(sql, values);
    return rows.map((cells) => rowOf(columns, cells));
  }

  /** For what only some servers have. Undefined when this one refuses. */
  optional<T>(query: Promise<T>): Promise<T | undefined> {
    return query.catch((error: unknown) => (isAnswer(error) ? undefined : Promise.reject(error)));
  }

  /** The branches on which other machines write. One that works on a branch itself sees none. */
  async branches(): Promise<string[]> {
    if (this.database.includes('/')) return [];
    const rows = await this.optional(
      this.rows(`SELECT name FROM ${quoted(this.database)}.dolt_branches`),
    );
    return (rows ?? [])
      .map(({ name = '' }) => name)
      .filter((name) => name !== 'main' && /^[a-z0-9][a-z0-9-]*$/.test(name));
  }

  /** The quoted name of the database, or of one of its branches. */
  nameOf(branch?: string): string {
    return quoted(branch ? `${this.database}/${branch}` : this.database);
  }

  /** The server rolls back a transaction that is still open. */
  close(): void {
    this.connection.destroy();
  }
}
