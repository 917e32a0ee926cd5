import { lstatSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { signal } from '@preact/signals-core';
import type Libsql from 'libsql';
import type { Database, Row } from '@/lib/brain/brain';
import { messageOf } from '@/lib/contract/errors';

const EMPTY: Database = { claims: [], locks: [], signals: [] };
/** A writer touches the log a moment before its commit shows, so one look is not enough. */
const FOLLOW_UP_MS = [5, 25, 120, 600];
const RETRY_MS = 1000;
const RECENT_SIGNALS = 1000;

function describe(error: unknown): string {
  const busy = /locked|busy/i.test(messageOf(error));
  return busy
    ? 'The claims database is locked by another program. Its last known rows are shown until it is free.'
    : 'The claims database is corrupt or cannot be opened. Its last known rows are shown; restore it from a backup.';
}

function toRow(json: string): Row {
  const values = Object.entries(JSON.parse(json) as Record<string, string | null>);
  return Object.fromEntries(
    values.map(([name, value]) => [name.toLowerCase(), value || undefined]),
  );
}

/** Follows `brain.db`, which other programs write. It is opened read-only. */
export class DatabaseReader {
  readonly rows = signal(EMPTY);
  private open: { connection: Libsql.Database; identity: string; version: string } | undefined;
  /** Rows by their JSON, so that an unchanged row stays the same object and is not parsed again. */
  private known = new Map<string, Row>();
  private timers: NodeJS.Timeout[] = [];
  private closed = false;

  constructor(private readonly path: string) {}

  changed(): void {
    this.schedule(FOLLOW_UP_MS);
  }

  async refresh(): Promise<void> {
    try {
      const stats = lstatSync(this.path, { throwIfNoEntry: false });
      if (!stats?.isFile()) {
        this.disconnect();
        this.rows.value = EMPTY;
        return;
      }
      const { default: Connection } = await import('libsql');
      if (this.closed) return;
      const identity = `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
      if (this.open?.identity !== identity) {
        this.disconnect();
        const connection = new Connection(`${pathToFileURL(this.path).href}?mode=ro`, {
          timeout: 20,
        });
        this.open = { connection, identity, version: '' };
      }
      const version = JSON.stringify(this.open.connection.prepare('PRAGMA data_version').all());
      if (version === this.open.version) return;
      this.rows.value = this.read(this.open.connection);
      this.open.version = version;
    } catch (error) {
      this.disconnect();
      const problem = describe(error);
      if (this.rows.value.problem !== problem) this.rows.value = { ...this.rows.value, problem };
      this.schedule([RETRY_MS]);
    }
  }

  close(): void {
    this.closed = true;
    this.schedule([]);
    this.disconnect();
  }

  private schedule(delays: number[]): void {
    // Under a stream of writes, the nearest look must still happen.
    this.timers.slice(1).forEach(clearTimeout);
    this.timers = delays.map((delay) => setTimeout(() => void this.refresh(), delay).unref());
  }

  private read(connection: Libsql.Database): Database {
    const known = new Map<string, Row>();
    const select = (table: string, order = ''): Row[] => {
      const columns = connection.prepare(`PRAGMA table_info(${table})`).all() as { name: string }[];
      if (columns.length === 0) return [];
      const pairs = columns
        .filter(({ name }) => /^\w+$/.test(name))
        .slice(0, 60)
        .map(({ name }) => `'${name}', CAST("${name}" AS TEXT)`);
      // One string crosses from SQLite many times faster than thousands of rows.
      const query = `SELECT group_concat(json, char(10)) AS rows FROM
        (SELECT json_object(${pairs.join(', ')}) AS json FROM ${table} ${order})`;
      const [result] = connection.prepare(query).all() as { rows: string | null }[];
      return (result?.rows?.split('\n') ?? []).map((json) => {
        const row = this.known.get(json) ?? toRow(json);
        known.set(json, row);
        return row;
      });
    };
    const database = {
      claims: select('claims'),
      locks: select('locks'),
      signals: select('signals', `ORDER BY rowid DESC LIMIT ${RECENT_SIGNALS}`),
    };
    this.known = known;
    return database;
  }

  private disconnect(): void {
    this.open?.connection.close();
    this.open = undefined;
  }
}
