import { existsSync, lstatSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { batch, signal } from '@preact/signals-core';
import type Libsql from 'libsql';
import { NO_DATABASE } from '@/lib/brain/database';
import type { ClaimWrite } from '@/lib/brain/plan';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import type { Database } from '@/lib/brain/database';
import { isBusy, withDatabase } from './attached-database';
import { missingColumns } from './claim-rows';
import { keepUnchanged, NEWEST_ROWS, type ClaimStore } from './claim-store';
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
  return isBusy(error)
    ? say('engine.claims-database-locked-another')
    : say('engine.claims-database-corrupt-cannot');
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
    claims: new TableReader('claims'),
    locks: new TableReader('locks'),
    signals: new TableReader('signals', NEWEST_ROWS),
    sessions: new TableReader('sessions', NEWEST_ROWS),
    agentLoads: new TableReader('agent_loads', NEWEST_ROWS),
    circuitBreaker: new TableReader('circuit_breaker', NEWEST_ROWS),
  };
  private readingAll: NodeJS.Timeout | undefined;
  private timers: NodeJS.Timeout[] = [];
  private closed = false;

  constructor(
    root: string,
    private readonly path: string,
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
      await this.look(change.opens || change.fields.status ? 'changes' : 'everything');
    }
  }

  notice(path: string): boolean {
    if (!path.startsWith(this.name) || path.includes('/', this.name.length)) return false;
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
        return this.publish(NO_DATABASE);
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
    const { tables } = this;
    const takesClaims = missingColumns(columnsOf(connection, 'claims')).length === 0;
    const next: Database = {
      claims: tables.claims.read(connection, quickly),
      locks: tables.locks.read(connection),
      signals: tables.signals.read(connection),
      sessions: tables.sessions.read(connection),
      agentLoads: tables.agentLoads.read(connection),
      circuitBreaker: tables.circuitBreaker.read(connection),
      store: takesClaims ? { kind: 'sqlite' } : undefined,
      stale: false,
    };
    this.publish(keepUnchanged(this.data.peek(), next));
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
