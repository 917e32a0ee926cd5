import { lstatSync } from 'node:fs';

import { batch, signal } from '@preact/signals-core';
import type Libsql from 'libsql';
import type { Database } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/common';
import { messageOf } from '@/lib/contract/errors';
import { withDatabase } from './attached-database';
import type { Source } from './source';
import { TableReader } from './table-reader';

const FILE = 'brain.db';
const EMPTY: Database = { claims: [], locks: [], signals: [] };
/** A writer touches the log a moment before its commit shows, so one look is not enough. */
const FOLLOW_UP_MS = [5, 25, 120, 600];
/** An edit of a claim that has ended shows this much later, with the next read of every row. */
const FULL_READ_MS = 3000;
const RETRY_MS = 1000;
const WAIT_MS = 20;
const RECENT_SIGNALS = 1000;

function describe(error: unknown): string {
  const busy = /locked|busy/i.test(messageOf(error));
  return busy
    ? 'The claims database is locked by another program. Its last known rows are shown until it is free.'
    : 'The claims database is corrupt or cannot be opened. Its last known rows are shown; restore it from a backup.';
}

/** Follows `brain.db`, which other programs write. It is held only while it is read. */
export class SqliteSource implements Source<Database> {
  readonly data = signal(EMPTY);
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private readonly path: string;
  /** The files at the last read. With rows in the log, a commit can show without changing them. */
  private seen: { stamp: string | undefined; inode: number; hadLog: boolean } | undefined;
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
    // A read makes and removes the files beside the database, so to follow those would never end.
    if (this.stamp() !== this.seen?.stamp) this.schedule(FOLLOW_UP_MS);
    return true;
  }

  refresh(): Promise<void> {
    return this.look(
      this.stamp() === this.seen?.stamp && !this.seen?.hadLog ? 'nothing' : 'changes',
    );
  }

  private async look(extent: 'nothing' | 'changes' | 'everything'): Promise<void> {
    if (extent === 'nothing' || this.closed) return;
    try {
      const stats = lstatSync(this.path, { throwIfNoEntry: false });
      if (!stats?.isFile()) {
        this.seen = undefined;
        return this.publish(EMPTY);
      }
      const quickly = extent === 'changes' && this.seen?.inode === stats.ino;
      const changed = this.stamp() !== this.seen?.stamp;
      const seen = { stamp: this.stamp(), inode: stats.ino, hadLog: this.logStamp() !== '' };
      await withDatabase(this.path, WAIT_MS, (connection) => this.read(connection, quickly));
      this.seen = seen;
      if (quickly && changed)
        this.readingAll ??= setTimeout(() => this.readAll(), FULL_READ_MS).unref();
    } catch (error) {
      this.seen = undefined;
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
  }

  private readAll(): void {
    this.readingAll = undefined;
    void this.look('everything');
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

  /** Empty while the write-ahead log holds nothing. */
  private logStamp(): string {
    const stats = lstatSync(`${this.path}-wal`, { throwIfNoEntry: false });
    return stats?.size ? `${stats.size}:${stats.mtimeMs}` : '';
  }

  private stamp(): string | undefined {
    const stats = lstatSync(this.path, { throwIfNoEntry: false });
    return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs} ${this.logStamp()}`;
  }
}
