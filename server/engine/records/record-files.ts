import { baseName, folderOf } from '@/lib/brain/paths';
import { AMONG } from '@/lib/brain/selected-list';
import { Database, type Table } from '@/server/store/database';

const FILES = [
  `CREATE TABLE record_files (folder TEXT, name TEXT, stamp TEXT NOT NULL,
     PRIMARY KEY (folder, name)) WITHOUT ROWID`,
];
const FOLDERS = [
  'CREATE TABLE record_folders (folder TEXT PRIMARY KEY, stamp TEXT, others TEXT NOT NULL)',
];

/** Which version of each file the rows were read from, and what each folder held when it was listed. */
export class RecordFiles {
  private readonly files: Table;
  private readonly folders: Table;

  constructor(index: Database) {
    this.files = index.table('record_files', FILES);
    this.folders = index.table('record_folders', FOLDERS);
  }

  stampsOf(folder: string, names: string[]): Map<string, string> {
    const sql = `SELECT name, stamp FROM record_files
      WHERE folder = ? AND name ${AMONG}`;
    const rows = this.files.peek<{ name: string; stamp: string }>(sql, folder, names);
    return new Map(rows.map(({ name, stamp }) => [name, stamp]));
  }

  /** In order, between two names that are themselves left out. */
  names(folder: string, after: string, before: string, most: number): string[] {
    const sql = `SELECT json_group_array(name) AS names FROM (SELECT name FROM record_files
      WHERE folder = ? AND name > ? AND name < ? ORDER BY name LIMIT ?)`;
    const [row] = this.files.peek<{ names: string }>(sql, folder, after, before, most);
    return JSON.parse(row?.names ?? '[]') as string[];
  }

  anyName(folder: string): string {
    const sql = `SELECT name FROM record_files WHERE folder = ?1 LIMIT 1
      OFFSET abs(random()) % (SELECT count(*) + 1 FROM record_files WHERE folder = ?1)`;
    return this.files.peek<{ name: string }>(sql, folder)[0]?.name ?? '';
  }

  /** With no stamp, the file is gone. */
  set(path: string, stamp: string | undefined): void {
    const key = [folderOf(path), baseName(path)];
    if (stamp === undefined)
      this.files.change('DELETE FROM record_files WHERE folder = ? AND name = ?', ...key);
    else {
      const sql = `INSERT INTO record_files VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET stamp = ?3 WHERE stamp != ?3`;
      this.files.change(sql, ...key, stamp);
    }
  }

  /** `others` are the names in it that the file index holds, such as templates and links. */
  listing(folder: string): { stamp: string | undefined; others: string[] } {
    const sql = 'SELECT * FROM record_folders WHERE folder = ?';
    const [row] = this.folders.peek<{ stamp: string | null; others: string }>(sql, folder);
    return { stamp: row?.stamp ?? undefined, others: JSON.parse(row?.others ?? '[]') as string[] };
  }

  setListing(folder: string, stamp: string | undefined, others: string[]): void {
    const sql = `INSERT INTO record_folders VALUES (?1, ?2, ?3)
      ON CONFLICT DO UPDATE SET stamp = ?2, others = ?3 WHERE stamp IS NOT ?2 OR others != ?3`;
    this.folders.change(sql, folder, stamp ?? null, JSON.stringify(others.toSorted()));
  }
}
