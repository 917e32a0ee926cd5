import type { OutsideChange, OutsideFile, Span } from '@/lib/brain/outside';
import { contains } from '@/lib/brain/paths';
import { AMONG } from '@/lib/brain/selected-list';
import type { Database, Table } from '@/server/store/database';
import { revisionOf } from '../files/disk-file';

/** A version is NULL where there was no file, and empty where its text was not kept. */
const SAVES = [
  `CREATE TABLE saves (id TEXT PRIMARY KEY, at INTEGER NOT NULL, path TEXT NOT NULL, stamp TEXT,
     before TEXT, after TEXT, marked INTEGER NOT NULL, private INTEGER NOT NULL);
   CREATE INDEX saves_by_time ON saves (at);
   CREATE INDEX saves_by_path ON saves (path, at);
   CREATE INDEX saves_by_before ON saves (before);
   CREATE INDEX saves_by_after ON saves (after);
   CREATE TABLE saved_texts (id TEXT PRIMARY KEY, json TEXT NOT NULL)`,
];
const LOOKED = ['CREATE TABLE saves_looked (one INTEGER PRIMARY KEY, at INTEGER NOT NULL)'];

const MOST_LISTED = 5000;
/** Older saves keep no text, unless they may have ticked a to-do. */
const MOST_WITH_TEXTS = 2000;

export const TODO_FOLDERS = ['todo', 'workspace/backlog'];
export const holdsTodos = (path: string) => TODO_FOLDERS.some((folder) => contains(folder, path));

export interface Save extends OutsideFile, Pick<OutsideChange, 'id' | 'at' | 'marked' | 'private'> {
  /** The state of the file on disk, by which a process knows a save that another has recorded. */
  stamp: string | null;
}

type Row = Omit<Save, 'marked' | 'private'> & { marked: number; private: number };

const fromRow = (row: Row): Save => ({
  ...row,
  before: row.before === '' ? undefined : row.before,
  after: row.after === '' ? undefined : row.after,
  marked: !!row.marked,
  private: !!row.private,
});

function changeOf({ path, before, after, stamp: _stamp, ...rest }: Save): OutsideChange {
  return { ...rest, source: 'disk', files: [{ path, before, after }] };
}

/** What other programs have saved in the brain, as all the processes of this copy have seen it. */
export class SaveRows {
  private readonly table: Table;
  private readonly looked: Table;

  constructor(private readonly archive: Database) {
    this.table = archive.table('saves', SAVES);
    this.looked = archive.table('saves_looked', LOOKED);
  }

  within({ from, to }: Span): OutsideChange[] {
    return this.select('at >= ? AND at < ?', from, to);
  }

  find(id: string): OutsideChange | undefined {
    return this.select('id = ?', id)[0];
  }

  creating(path: string): OutsideChange[] {
    return this.select('path = ? AND +before IS NULL', path);
  }

  last(path: string): Save | undefined {
    const sql = 'SELECT * FROM saves WHERE path = ? ORDER BY at DESC, rowid DESC LIMIT 1';
    return this.table.peek<Row>(sql, path).map(fromRow)[0];
  }

  texts(ids: string[]): Map<string, string> {
    const sql = `SELECT * FROM saved_texts WHERE id ${AMONG}`;
    const rows = this.table.peek<{ id: string; json: string }>(sql, ids);
    return new Map(rows.map(({ id, json }) => [id, JSON.parse(json) as string]));
  }

  /** Until when the brain was last watched. Undefined if it never was. */
  lookedAt(): number | undefined {
    return this.looked.peek<{ at: number }>('SELECT at FROM saves_looked')[0]?.at;
  }

  /** Runs `work` while no other process writes, and notes that all saves until `time` are recorded. */
  recordUntil(time: number, work: () => void): void {
    this.archive.transaction(() => {
      work();
      this.looked.change('REPLACE INTO saves_looked VALUES (1, ?)', time);
    });
  }

  /** As JSON, since SQLite would end a text at a zero. */
  keep(text: string, id = revisionOf(Buffer.from(text))): string {
    this.table.change('INSERT OR IGNORE INTO saved_texts VALUES (?, ?)', id, JSON.stringify(text));
    return id;
  }

  /** Adds a save, or replaces the one that has its id. */
  put(save: Save): void {
    const { id, at, path, stamp, before = '', after = '' } = save;
    const [replaced] = this.table.peek<Row>('SELECT * FROM saves WHERE id = ?', id);
    const row = [id, at, path, stamp, before, after, Number(save.marked), Number(save.private)];
    this.table.change('REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?, ?, ?)', ...row);
    if (replaced) return this.release(replaced);
    const oldest = 'SELECT * FROM saves ORDER BY at DESC LIMIT 1 OFFSET ?';
    const [old] = this.table.peek<Row>(oldest, MOST_WITH_TEXTS);
    if (!old || holdsTodos(old.path)) return;
    const forget = 'UPDATE saves SET before = ?, after = ? WHERE id = ?';
    this.table.change(
      forget,
      old.before ? '' : (old.before ?? null),
      old.after ? '' : (old.after ?? null),
      old.id,
    );
    this.release(old);
  }

  /** Deletes those of a row's texts that no save names any more. */
  private release({ before, after }: Row): void {
    const sql = `DELETE FROM saved_texts WHERE id = ?1
      AND NOT EXISTS (SELECT 1 FROM saves WHERE before = ?1 OR after = ?1)`;
    for (const id of [before, after]) if (id) this.table.change(sql, id);
  }

  private select(where: string, ...values: (string | number)[]): OutsideChange[] {
    const sql = `SELECT * FROM saves WHERE ${where} ORDER BY at DESC, rowid DESC LIMIT ${MOST_LISTED}`;
    return this.table.rows<Row>(sql, ...values).map((row) => changeOf(fromRow(row)));
  }
}
