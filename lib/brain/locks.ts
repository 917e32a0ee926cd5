import { parseTime } from '@/lib/base/text/time';
import type { Brain, BrainFile, Row } from './brain';
import { derive } from './derive';
import { filesIn } from './documents';
import { normalizePath } from './paths';
import { FROM_FILE, HIDDEN, recordOf } from './records';

export interface Lock {
  /** The locked file. */
  target: string;
  holder: string;
  expiresAt: number | undefined;
  /** The lock's own file; undefined for a row of the database. */
  path: string | undefined;
  /** The locked file is hidden from the viewer, and `target` is an alias. */
  hidden: boolean;
}

function toLocks(row: Row, path?: string): Lock[] {
  const target = row.filepath ?? row.file;
  if (!target) return [];
  const expiresAt = parseTime(row.expires_at, path || row[FROM_FILE] ? 'local' : 'utc');
  return [
    {
      target: normalizePath(target) ?? target,
      holder: row.holder ?? 'unknown',
      expiresAt,
      path,
      hidden: !!row[HIDDEN],
    },
  ];
}

export function lockFiles(brain: Brain): BrainFile[] {
  return filesIn(brain, 'locks', /\.lock$/i);
}

/** The locks that the brain's own programs take on its files. */
export const locksOf = derive((brain) => {
  const files = lockFiles(brain);
  const locks = [
    ...files.flatMap((file) => toLocks(recordOf(file).row, file.path)),
    ...brain.database().locks.flatMap((row) => toLocks(row)),
  ];
  return {
    locks: [...new Map(locks.map((lock) => [`${lock.target} ${lock.holder}`, lock])).values()],
    diagnostics: files.flatMap((file) => recordOf(file).diagnostics),
  };
});

export function isExpired(brain: Brain, lock: Lock): boolean {
  return lock.expiresAt !== undefined && brain.isPast(lock.expiresAt);
}
