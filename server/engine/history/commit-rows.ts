import { LRUCache } from 'lru-cache';
import { ALL_TIME, type OutsideChange, type Span } from '@/lib/brain/outside';
import { AMONG } from '@/lib/brain/selected-list';
import type { Value } from '@/server/store/connection';
import type { Database, Table } from '@/server/store/database';

const COMMITS = [
  `CREATE TABLE commits (repository TEXT, id TEXT, at INTEGER NOT NULL, json TEXT NOT NULL,
     PRIMARY KEY (id, repository));
   CREATE INDEX commits_by_time ON commits (repository, at, id);
   CREATE TABLE commit_creations (path TEXT, id TEXT, PRIMARY KEY (path, id)) WITHOUT ROWID`,
];
const READ = [
  'CREATE TABLE commits_read (repository TEXT PRIMARY KEY, stamp TEXT NOT NULL, since INTEGER NOT NULL)',
];

export const MOST_COMMITS = 5000;

interface Reading {
  /** Of the repository's references, when it was read. */
  stamp: string;
  /** No earlier commit has been read. */
  since: number;
}

/** The commits that any process has read, by a key for each repository. */
export class CommitRows {
  private readonly table: Table;
  private readonly read: Table;
  /** A commit stays the same object, so that what a viewer sees of it is decided once. */
  private readonly parsed = new LRUCache<string, OutsideChange>({
    maxSize: 10_000_000,
    sizeCalculation: (_change, json) => json.length,
    memoMethod: (json) => JSON.parse(json) as OutsideChange,
  });

  constructor(private readonly index: Database) {
    this.table = index.table('commits', COMMITS);
    this.read = index.table('commits_read', READ);
  }

  within(repositories: string[], { from, to }: Span): OutsideChange[] {
    const newest = `SELECT rowid FROM commits WHERE repository ${AMONG} AND at >= ? AND at < ?
      ORDER BY at DESC LIMIT ${MOST_COMMITS}`;
    return this.select(`rowid IN (${newest})`, repositories, from, to);
  }

  find(repositories: string[], id: string): OutsideChange | undefined {
    return this.select(`+repository ${AMONG} AND id = ?`, repositories, id)[0];
  }

  creating(repositories: string[], path: string): OutsideChange[] {
    const where = `+repository ${AMONG} AND id IN (SELECT id FROM commit_creations WHERE path = ?)`;
    return this.select(where, repositories, path);
  }

  readingOf(repository: string): Reading | undefined {
    return this.read.peek<Reading>(
      'SELECT * FROM commits_read WHERE repository = ?',
      repository,
    )[0];
  }

  missing(repository: string, ids: string[]): string[] {
    const sql = `SELECT value FROM json_each(?)
      WHERE NOT EXISTS (SELECT 1 FROM commits WHERE commits.id = value AND repository = ?)`;
    return this.table.peek<{ value: string }>(sql, ids, repository).map(({ value }) => value);
  }

  add(repository: string, changes: OutsideChange[]): void {
    this.index.transaction(() => {
      for (const change of changes) {
        const { id, at, files } = change;
        const row = [repository, id, at || 0, JSON.stringify(change)];
        this.table.change('INSERT OR IGNORE INTO commits VALUES (?, ?, ?, ?)', ...row);
        const created = files.filter(({ before }) => before === null).map(({ path }) => path);
        const sql = 'INSERT OR IGNORE INTO commit_creations SELECT value, ? FROM json_each(?)';
        if (created.length > 0) this.table.change(sql, id, created);
      }
    });
  }

  /** Keeps only `ids`, since the others no longer lead to HEAD. Another process may have dropped some. */
  finish(repository: string, ids: string[], { stamp, since }: Reading): void {
    this.index.transaction(() => {
      const sql = `DELETE FROM commits WHERE repository = ? AND id NOT ${AMONG}`;
      this.table.change(sql, repository, ids);
      const row = [repository, this.missing(repository, ids).length === 0 ? stamp : '', since];
      this.read.change('REPLACE INTO commits_read VALUES (?, ?, ?)', ...row);
    });
  }

  private select(where: string, ...values: Value[]): OutsideChange[] {
    const sql = `SELECT json FROM commits WHERE ${where} AND +at BETWEEN 0 AND ${ALL_TIME.to}
      ORDER BY at DESC, rowid`;
    return this.table
      .rows<{ json: string }>(sql, ...values)
      .map(({ json }) => this.parsed.memo(json));
  }
}
