import { computed } from '@preact/signals-core';
import { changeRecordSchema, type ChangeFilter, type ChangeRecord } from '@/lib/brain/change';
import type { Span } from '@/lib/brain/outside';
import { AMONG, searchForms, withEach } from '@/lib/brain/selected-list';
import { catalogueOf, languages } from '@/server/installed/catalogues';
import { Database, type Table } from '@/server/store/database';
import { LogTail, START, type Position } from '../files/log-tail';

// All in English: this is SQL.

/**
 * A change has a row for each of its files, and a tier's has one with an empty path. The first has
 * its words in each language, so a release that rewords summaries must have the log read again.
 */
const CHANGES = [
  `CREATE TABLE change_files (offset INTEGER, path TEXT, length INTEGER, id TEXT, at INTEGER,
     author TEXT, action TEXT, undoes TEXT, words TEXT, PRIMARY KEY (offset, path)) WITHOUT ROWID;
   CREATE INDEX change_files_by_id ON change_files (id);
   CREATE INDEX change_files_by_time ON change_files (at);
   CREATE INDEX change_files_by_path ON change_files (path);
   CREATE INDEX change_files_by_author ON change_files (author);
   CREATE INDEX change_files_by_action ON change_files (action);
   CREATE INDEX change_files_undoing ON change_files (undoes, id) WHERE undoes IS NOT NULL`,
];
/** A table of its own, so that a line which changed no file wakes no view. */
const READING = [
  `CREATE TABLE change_reading (one INTEGER PRIMARY KEY, offset INTEGER NOT NULL, mark TEXT NOT NULL);
   CREATE TABLE change_retries (key TEXT UNIQUE, offset INTEGER NOT NULL, length INTEGER NOT NULL)`,
];

/** Hops from one author to the next in the index, where DISTINCT would read every row. */
const AUTHORS = `WITH RECURSIVE next (author) AS (SELECT min(author) FROM change_files UNION ALL
    SELECT (SELECT min(author) FROM change_files WHERE author > next.author) FROM next WHERE author NOTNULL)
  SELECT author FROM next WHERE author NOTNULL`;

const SLICE_BYTES = 1 << 18;
const REMEMBERED_KEYS = 2000;

export interface Place {
  offset: number;
  length: number;
}

type FilePlace = Place & { path: string };
type Line = [record: unknown, offset: number, length: number];

/** Where each change is in the audit log. Any process may add to it, and each line is added once. */
export class AuditRows {
  private readonly changes: Table;
  private readonly reading: Table;

  readonly authors = computed(() =>
    this.changes.rows<{ author: string }>(AUTHORS).map(({ author }) => author),
  );

  constructor(private readonly index: Database) {
    this.changes = index.table('change_files', CHANGES);
    this.reading = index.table('change_reading', READING);
  }

  position(): Position {
    return this.reading.peek<Position>('SELECT offset, mark FROM change_reading')[0] ?? START;
  }

  /** False if there is more to read. */
  addSlice(tail: LogTail): boolean {
    return this.index.transaction(() => {
      const from = (tail.position = this.position());
      const lines: Line[] = [];
      let wasReplaced = false;
      const isWhole = tail.readOn(
        { restart: () => (wasReplaced = true), take: (...line) => lines.push(line) },
        SLICE_BYTES,
      );
      if (wasReplaced) this.clear();
      for (const line of lines) this.add(line);
      const { offset, mark } = tail.position;
      if (tail.position !== from)
        this.reading.change('REPLACE INTO change_reading VALUES (1, ?, ?)', offset, mark);
      return isWhole;
    });
  }

  /** Newest first, with a row for each file. */
  part(
    { words = [], ...filter }: Omit<ChangeFilter, 'hasPath'>,
    size: number,
    before: number,
  ): FilePlace[] {
    const given = Object.entries(filter).filter(([, values]) => values);
    const among = given.map(([column]) => `AND ${column} ${AMONG}`);
    const sql = `SELECT offset, length, path FROM change_files WHERE offset < ? ${among.join(' ')}
      AND ${withEach('words', words)} ORDER BY offset DESC LIMIT ?`;
    return this.changes.rows(sql, before, ...given.map(([, all]) => all), size);
  }

  within({ from, to }: Span): FilePlace[] {
    const sql = `SELECT offset, length, path FROM change_files INDEXED BY change_files_by_time
      WHERE at >= ? AND at < ? ORDER BY offset DESC`;
    return this.changes.rows(sql, from, to);
  }

  find(id: string): Place[] {
    const sql = 'SELECT offset, length FROM change_files WHERE id = ? ORDER BY offset DESC LIMIT 1';
    return this.changes.rows(sql, id);
  }

  /** The latest undo of each change that has one. */
  undos(): Map<string, string> {
    const sql = `SELECT undoes, id, max(offset) FROM change_files WHERE undoes NOTNULL GROUP BY undoes`;
    const rows = this.changes.rows<{ undoes: string; id: string }>(sql);
    return new Map(rows.map(({ undoes, id }) => [undoes, id]));
  }

  retry(by: string, key: string): Place[] {
    return this.reading.peek('SELECT * FROM change_retries WHERE key = ?', `${by} ${key}`);
  }

  private clear(): void {
    this.changes.change('DELETE FROM change_files');
    this.reading.change('DELETE FROM change_retries');
  }

  private add([line, ...place]: Line): void {
    // Most lines are the events of runs, and need not be checked to be passed over.
    const unchecked: Partial<ChangeRecord> = Object(line);
    const isChange = unchecked.files?.length || unchecked.tier;
    const record = (isChange || unchecked.retry) && changeRecordSchema.safeParse(line).data;
    if (!record) return;
    const { id, at, by, action, files, tier, retry, undoes } = record;
    if (retry) {
      this.reading.change(
        'REPLACE INTO change_retries VALUES (?, ?, ?)',
        `${by} ${retry.key}`,
        ...place,
      );
      const forget = 'DELETE FROM change_retries WHERE rowid <= last_insert_rowid() - ?';
      this.reading.change(forget, REMEMBERED_KEYS);
    }
    if (!isChange) return;
    const paths = files.map(({ path }) => path);
    const summaries = languages.map((each) =>
      catalogueOf(each).translate(() => `${record.summary}`),
    );
    const words = searchForms([...new Set(summaries), ...paths, tier?.path]);
    // Only an earlier change can be undone.
    const sql = `INSERT OR IGNORE INTO change_files VALUES (?1, ?3, ?2, ?4, ?5, ?6, ?7,
      (SELECT id FROM change_files WHERE id = ?8 AND id != ?4), ?9)`;
    const facts = [id, Date.parse(at) || 0, by, action, undoes ?? null];
    for (const [index, path] of (paths.length > 0 ? paths : ['']).entries())
      this.changes.change(sql, ...place, path, ...facts, index === 0 ? words : '');
  }
}
