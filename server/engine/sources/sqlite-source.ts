import { lstatSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { batch, signal } from '@preact/signals-core';
import type Libsql from 'libsql';
import type { Database } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/common';
import { messageOf } from '@/lib/contract/errors';
import type { Source } from './source';
import { TableReader } from './table-reader';

const FILE = 'brain.db';
const EMPTY: Database = { claims: [], locks: [], signals: [] };
/** A writer touches the log a moment before its commit shows, so one look is not enough. */
const FOLLOW_UP_MS = [5, 25, 120, 600];
/** An edit of a claim that has ended shows this much later, with the next read of every row. */
const FULL_READ_MS = 3000;
const RETRY_MS = 1000;
const RECENT_SIGNALS = 1000;

function describe(error: unknown): string {
  const busy = /locked|busy/i.test(messageOf(error));
  return busy
    ? 'The claims database is locked by another program. Its last known rows are shown until it is free.'
    : 'The claims database is corrupt or cannot be opened. Its last known rows are shown; restore it from a backup.';
}

/** Follows `brain.db`, which other programs write. It is opened read-only. */
export class SqliteSource implements Source<Database> {
  readonly data = signal(EMPTY);
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private readonly path: string;
  private open: { connection: Libsql.Database; identity: string; version: string } | undefined;
  private readonly tables = {
    claims: new TableReader('claims'),
    locks: new TableReader('locks'),
    signals: new TableReader('signals', RECENT_SIGNALS),
  };
  private readingAll: NodeJS.Timeout | undefined;
  private timers: NodeJS.Timeout[] = [];
  private closed = false;

  constructor(root: string) {
    this.path = `${root}/${FILE}`;
  }

  notice(path: string): boolean {
    if (!path.startsWith(FILE) || path.includes('/')) return false;
    // Reading touches the shared-memory file, so to follow that one would never end.
    if (!path.endsWith('-shm')) this.schedule(FOLLOW_UP_MS);
    return true;
  }

  async refresh(inFull = false): Promise<void> {
    try {
      const stats = lstatSync(this.path, { throwIfNoEntry: false });
      if (!stats?.isFile()) {
        this.disconnect();
        this.publish(EMPTY);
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
      if (version === this.open.version && !inFull) return;
      const quickly = !inFull && this.open.version !== '';
      this.read(this.open.connection, quickly);
      if (quickly) this.readingAll ??= setTimeout(() => this.readAll(), FULL_READ_MS).unref();
      this.open.version = version;
    } catch (error) {
      this.disconnect();
      const message = describe(error);
      if (this.trouble.peek()?.message !== message)
        this.trouble.value = { code: 'database_unreadable', severity: 'error', message };
      this.schedule([RETRY_MS]);
    }
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.readingAll);
    this.schedule([]);
    this.disconnect();
  }

  private readAll(): void {
    this.readingAll = undefined;
    void this.refresh(true);
  }

  private schedule(delays: number[]): void {
    // Under a stream of writes, the nearest look must still happen.
    this.timers.slice(1).forEach(clearTimeout);
    this.timers = delays.map((delay) => setTimeout(() => void this.refresh(), delay).unref());
  }

  private read(connection: Libsql.Database, quickly: boolean): void {
    const { claims, locks, signals } = this.tables;
    const next = {
      claims: claims.read(connection, quickly),
      locks: locks.read(connection),
      signals: signals.read(connection),
    };
    const known = this.data.peek();
    const same = (table: keyof typeof next) =>
      next[table].length === known[table].length &&
      next[table].every((row, index) => row === known[table][index]);
    this.publish(same('claims') && same('locks') && same('signals') ? known : next);
  }

  private publish(rows: Database): void {
    batch(() => {
      this.data.value = rows;
      this.trouble.value = undefined;
    });
  }

  private disconnect(): void {
    this.open?.connection.close();
    this.open = undefined;
  }
}
