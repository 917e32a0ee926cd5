import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import type Libsql from 'libsql';
import { messageOf } from '@/lib/contract/errors';
import { STATE_FOLDER } from '../files/file-index';

export function createStateFolder(root: string): void {
  const ignore = `${root}/${STATE_FOLDER}/.gitignore`;
  // A full disk can leave the file there, but empty.
  if (statSync(ignore, { throwIfNoEntry: false })?.size) return;
  mkdirSync(`${root}/${STATE_FOLDER}`, { recursive: true, mode: 0o700 });
  writeFileSync(ignore, '*\n');
}

/**
 * A lock between processes: an exclusive transaction on an empty SQLite file. The system releases
 * it when its holder dies, so unlike a lock file it is never stale and never has to be stolen.
 */
export class FileLock {
  private open: { connection: Libsql.Database; inode: number | undefined } | undefined;

  constructor(
    private readonly path: string,
    private readonly createFolder: () => void,
  ) {}

  async tryAcquire(): Promise<boolean> {
    const { default: Connection } = await import('libsql');
    if (this.open && this.open.inode !== this.inode()) this.close();
    if (this.open?.connection.inTransaction) return true;
    try {
      if (!this.open) {
        this.createFolder();
        if (!existsSync(this.path)) writeFileSync(this.path, '', { flag: 'a' });
        this.open = { connection: new Connection(this.path, { timeout: 0 }), inode: this.inode() };
      }
      this.open.connection.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
      return true;
    } catch (error) {
      if (/locked|busy/i.test(messageOf(error))) return false;
      throw error;
    }
  }

  release(): void {
    if (this.open?.connection.inTransaction) this.open.connection.exec('ROLLBACK');
  }

  close(): void {
    this.release();
    this.open?.connection.close();
    this.open = undefined;
  }

  private inode(): number | undefined {
    return statSync(this.path, { throwIfNoEntry: false })?.ino;
  }
}
