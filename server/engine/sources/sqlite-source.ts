import { existsSync, lstatSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { batch, signal } from '@preact/signals-core';
import type Libsql from 'libsql';
import { NO_DATABASE, type Database } from '@/lib/brain/database';
import type { ClaimWrite } from '@/lib/brain/plan';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import { isBusy, withDatabase } from './attached-database';
import { missingColumns } from './claim-rows';
import { keepUnchanged, NEWEST_ROWS, type ClaimStore } from './claim-store';
import { ClaimTable } from './claim-table';
import { copyAllClaims, copyLikelyChanges } from './sqlite-claims';
import { writeToSqlite } from './sqlite-write';
import { columnsOf, TableReader } from './table-reader';

/** A writer touches the log a moment before its commit shows, so one look is not enough. */
const FOLLOW_UP_MS = [5, 25, 120, 600];
/** An edit of a claim that has ended shows this much later, with the next read of every row. */
const FULL_READ_MS = 3000;
const RETRY_MS = 1000;
const WAIT_MS = 20;
/** For a file outside the brain, which no watcher follows. */
const POLL_MS = 1000;
function describe(error: unknown): Text {
  return isBusy(error) ? say('engine.claims-read-locked') : say('engine.claims-database-corrupt');
}

/** Follows `brain.db`, which other programs write. It is held only while it is read. */
export class SqliteSource implements ClaimStore {
  readonly data = signal(NO_DATABASE);
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  /** The file's path from the brain's root. */
  private readonly name: string;
  private readonly polling: NodeJS.Timeout | undefined;
  /** The files at the last read. With rows in the log, a commit can show without changing them. */
  private seen: { stamp: string | undefined; inode: number; hadLog: boolean } | undefined;
  private readonly tables = {
    locks: new TableReader('locks'),
    signals: new TableReader('signals', NEWEST_ROWS),
    sessions: new TableReader('sessions', NEWEST_ROWS),
    agentLoads: new TableReader('agent_loads', NEWEST_ROWS),
    circuitBreaker: new TableReader('circuit_breaker', NEWEST_ROWS),
  };
  private readingAll: NodeJS.Timeout | undefined;
  private copying: Promise<void> | undefined;
  private timers: NodeJS.Timeout[] = [];
  private closed = false;

  constructor(
    root: string,
    private readonly path: string,
    private readonly claims: ClaimTable,
  ) {
    this.name = relative(root, path).replaceAll('\\', '/');
    if (this.name.startsWith('../') || isAbsolute(this.name))
      this.polling = setInterval(() => void this.refresh(), POLL_MS).unref();
  }

  async write(change: ClaimWrite): Promise<void> {
    try {
      await writeToSqlite(this.path, change);
    } finally {
      // A quick read passes over claims that have ended, which a hand-off may change.
      await this.look();
      if (!change.opens && !change.fields.status) await this.readAll();
    }
  }

  notice(path: string): boolean {
    if (!path.startsWith(this.name) || path.includes('/', this.name.length)) return false;
    // A read makes and removes the files beside the database, so to follow those would never end.
    if (this.stamp() !== this.seen?.stamp) this.schedule(FOLLOW_UP_MS);
    return true;
  }

  async refresh(): Promise<void> {
    if (this.stamp() !== this.seen?.stamp || this.seen?.hadLog) await this.look();
  }

  private async look(): Promise<void> {
    if (this.closed) return;
    try {
      const stats = lstatSync(this.path, { throwIfNoEntry: false });
      if (!stats?.isFile()) {
        this.seen = undefined;
        this.claims.keepOnly([]);
        return this.publish(NO_DATABASE);
      }
      const isOtherFile = !!this.seen && this.seen.inode !== stats.ino;
      const seen = { stamp: this.stamp(), inode: stats.ino, hadLog: this.logStamp() !== '' };
      const missing = await withDatabase(this.path, WAIT_MS, (connection) => this.read(connection));
      this.seen = seen;
      if (missing !== undefined || isOtherFile) {
        if (missing) this.claims.expect(missing);
        void this.readAll();
      } else if (this.claims.stamp !== seen.stamp)
        this.readingAll ??= setTimeout(() => void this.readAll(), FULL_READ_MS).unref();
    } catch (error) {
      this.seen = undefined;
      const message = describe(error);
      // A claim must not go to a file meanwhile, where the programs that use the database would miss it.
      if (String(this.trouble.peek()?.message) !== String(message))
        this.publish(
          { ...this.data.peek(), store: { kind: 'sqlite' }, stale: true },
          { code: 'database_unreadable', severity: 'error', message },
        );
      this.schedule([RETRY_MS]);
    }
  }

  close(): void {
    this.closed = true;
    clearInterval(this.polling);
    clearTimeout(this.readingAll);
    this.schedule([]);
  }

  /** A failure is left to the next look, which reports it and starts this again. */
  private readAll(): Promise<void> {
    clearTimeout(this.readingAll);
    this.readingAll = undefined;
    const stamp = this.stamp();
    const read = async <T>(work: (connection: Libsql.Database) => T) => {
      if (this.closed) throw new RangeError();
      return withDatabase(this.path, WAIT_MS, work);
    };
    return (this.copying ??= copyAllClaims(read, this.claims, stamp)
      .catch(() => {})
      .then(() => {
        this.copying = undefined;
        if (this.closed || this.claims.stamp === this.stamp()) return;
        this.claims.expect(undefined);
        this.seen = undefined;
        this.schedule([RETRY_MS]);
      }));
  }

  private schedule(delays: number[]): void {
    // Under a stream of writes, the nearest look must still happen.
    this.timers.slice(1).forEach(clearTimeout);
    this.timers = delays.map((delay) => setTimeout(() => void this.refresh(), delay).unref());
  }

  private read(connection: Libsql.Database): number | undefined {
    const { tables } = this;
    const takesClaims = missingColumns(columnsOf(connection, 'claims')).length === 0;
    const next: Database = {
      locks: tables.locks.read(connection),
      signals: tables.signals.read(connection),
      sessions: tables.sessions.read(connection),
      agentLoads: tables.agentLoads.read(connection),
      circuitBreaker: tables.circuitBreaker.read(connection),
      store: takesClaims ? { kind: 'sqlite' } : undefined,
      stale: false,
    };
    return batch(() => {
      this.publish(keepUnchanged(this.data.peek(), next));
      return copyLikelyChanges(connection, this.claims);
    });
  }

  private publish(rows: Database, trouble?: Diagnostic): void {
    batch(() => {
      this.data.value = rows;
      this.trouble.value = trouble;
    });
  }

  /** Empty while the write-ahead log holds nothing. */
  private logStamp(): string {
    const stats = lstatSync(`${this.path}-wal`, { throwIfNoEntry: false });
    return stats?.size ? `${stats.size}:${stats.mtimeMs}` : '';
  }

  private stamp(): string | undefined {
    const stats = lstatSync(this.path, { throwIfNoEntry: false });
    // Without a write-ahead log, this is the only sign of a writer that holds the lock.
    const writing = existsSync(`${this.path}-journal`);
    return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs} ${this.logStamp()} ${writing}`;
  }
}
