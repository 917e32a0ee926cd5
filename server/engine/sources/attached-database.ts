import { pathToFileURL } from 'node:url';
import type Libsql from 'libsql';
import { messageOf } from '@/lib/contract/errors';

let host: Promise<Libsql.Database> | undefined;

/**
 * Runs `work` on an SQLite file that other programs write, and lets go of the file at once: while
 * any connection is open, their rows stay in the `-wal` file, where a copy of the database misses them.
 *
 * The file is attached to a database in memory rather than opened, because libsql keeps a closed
 * connection's descriptors until its statements are garbage collected. It is attached for writing
 * even to be read, since only then can the last to leave move another program's rows out of the log.
 */
export async function withDatabase<T>(
  path: string,
  waitMs: number,
  work: (connection: Libsql.Database) => T,
): Promise<T> {
  const connection = await (host ??= import('libsql').then(
    ({ default: Connection }) => new Connection(':memory:'),
  ));
  connection.exec(`PRAGMA busy_timeout = ${waitMs}`);
  // In English: SQL.
  connection.prepare('ATTACH ? AS brain').run(`${pathToFileURL(path).href}?mode=rw`);
  try {
    return work(connection);
  } finally {
    if (connection.inTransaction) connection.exec('ROLLBACK');
    // In English: SQL.
    connection.exec('DETACH brain');
  }
}

export function isBusy(error: unknown): boolean {
  return /locked|busy/i.test(messageOf(error));
}
