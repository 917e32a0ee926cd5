import { computed } from '@preact/signals-core';
import { changeRecordSchema, type ChangeRecord, type Outline } from '@/lib/brain/change';
import type { Span } from '@/lib/brain/outside';
import type { Database, Table } from '@/server/store/database';
import { START, type LogTail, type Position } from '../files/log-tail';

const CHANGES = [
  `CREATE TABLE audit_changes (offset INTEGER PRIMARY KEY, length INTEGER NOT NULL, id TEXT NOT NULL,
     at INTEGER NOT NULL, outline INTEGER NOT NULL, undoes TEXT);
   CREATE INDEX audit_changes_by_id ON audit_changes (id);
   CREATE INDEX audit_changes_by_time ON audit_changes (at);
   CREATE INDEX audit_changes_by_outline ON audit_changes (outline);
   CREATE INDEX audit_undos ON audit_changes (undoes) WHERE undoes IS NOT NULL;
   CREATE TABLE audit_outlines (id INTEGER PRIMARY KEY, json TEXT UNIQUE, count INTEGER NOT NULL)`,
];
/** A table of its own, so that a line which changed no file wakes no view. */
const READING = [
  `CREATE TABLE audit_position (one INTEGER PRIMARY KEY, offset INTEGER NOT NULL, mark TEXT NOT NULL);
   CREATE TABLE audit_retries (key TEXT UNIQUE, offset INTEGER NOT NULL, length INTEGER NOT NULL)`,
];

const SLICE_BYTES = 1 << 18;
const REMEMBERED_KEYS = 2000;
/** Of more changes than this, a page is found sooner by walking back through all of them. */
const FEW_CHANGES = 2000;

export interface Place {
  offset: number;
  length: number;
}

type Line = [record: unknown, offset: number, length: number];

/** Where each change is in the audit log. Any process may add to it, and each line is added once. */
export class AuditRows {
  private readonly changes: Table;
  private readonly reading: Table;

  readonly outlines = computed(() => {
    // One text is several times quicker to fetch than as many rows.
    const sql = `SELECT group_concat(format('[%d,%d,%s]', id, count, json)) AS list FROM audit_outlines`;
    const list = this.changes.rows<{ list: string | null }>(sql)[0]?.list ?? '';
    return JSON.parse(`[${list}]`) as [id: number, count: number, outline: Outline][];
  });

  constructor(private readonly index: Database) {
    this.changes = index.table('audit_changes', CHANGES);
    this.reading = index.table('audit_position', READING);
  }

  position(): Position {
    return this.reading.peek<Position>('SELECT offset, mark FROM audit_position')[0] ?? START;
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
        this.reading.change('REPLACE INTO audit_position VALUES (1, ?, ?)', offset, mark);
      return isWhole;
    });
  }

  /** Newest first, of the `count` changes that have these outlines. */
  page(outlines: string, count: number, from: number, to: number): Place[] {
    const sql = `SELECT offset, length FROM audit_changes
      WHERE ${count > FEW_CHANGES ? '+' : ''}outline IN (SELECT value FROM json_each(?))
      ORDER BY offset DESC LIMIT ? OFFSET ?`;
    const size = Math.min(to, count) - from;
    return size > 0 ? this.changes.rows(sql, outlines, size, from) : [];
  }

  within({ from, to }: Span): (Place & { json: string })[] {
    const sql = `SELECT offset, length, json FROM audit_changes INDEXED BY audit_changes_by_time
      JOIN audit_outlines ON audit_outlines.id = outline WHERE at >= ? AND at < ? ORDER BY offset DESC`;
    return this.changes.rows(sql, from, to);
  }

  latest(column: 'id' | 'undoes', id: string): (Place & { id: string })[] {
    const sql = `SELECT * FROM audit_changes WHERE ${column} = ? ORDER BY offset DESC LIMIT 1`;
    return this.changes.rows(sql, id);
  }

  retry(by: string, key: string): Place[] {
    return this.reading.peek('SELECT * FROM audit_retries WHERE key = ?', `${by} ${key}`);
  }

  private clear(): void {
    this.changes.change('DELETE FROM audit_changes');
    this.changes.change('DELETE FROM audit_outlines');
    this.reading.change('DELETE FROM audit_retries');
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
        'REPLACE INTO audit_retries VALUES (?, ?, ?)',
        `${by} ${retry.key}`,
        ...place,
      );
      const forget = 'DELETE FROM audit_retries WHERE rowid <= last_insert_rowid() - ?';
      this.reading.change(forget, REMEMBERED_KEYS);
    }
    if (!isChange) return;
    const outline: Outline = { by, action, paths: files.map(({ path }) => path), setsTier: !!tier };
    const json = JSON.stringify(outline);
    this.changes.change(
      'INSERT INTO audit_outlines VALUES (NULL, ?, 1) ON CONFLICT (json) DO UPDATE SET count = count + 1',
      json,
    );
    // Only an earlier change can be undone.
    this.changes.change(
      `INSERT INTO audit_changes VALUES (?1, ?2, ?3, ?4, (SELECT id FROM audit_outlines WHERE json = ?5),
         (SELECT id FROM audit_changes WHERE id = ?6 AND id != ?3))`,
      ...[...place, id, Date.parse(at) || 0, json, undoes ?? null],
    );
  }
}
