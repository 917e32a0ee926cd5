import { uniqueBy } from '@/lib/base/lists';
import { parseTime, timeProblem } from '@/lib/base/time';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import type { Brain, BrainFile } from './brain';
import { derive } from './derive';
import { filesIn, warning } from './documents';
import { normalizePath } from './paths';
import { recordOf } from './records';
import { FROM_FILE, HIDDEN, type Row } from './row';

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
  const { holder = 'unknown' } = row;
  return [
    { target: normalizePath(target) ?? target, holder, expiresAt, path, hidden: !!row[HIDDEN] },
  ];
}

function fileDiagnostics(file: BrainFile): Diagnostic[] {
  const { row, diagnostics } = recordOf(file);
  if (diagnostics.length > 0) return diagnostics;
  const named = (message: Text) => [warning('invalid_lock', message, file.path)];
  if (!(row.filepath ?? row.file)) return named(say('brain.lock-without-file'));
  const meantToExpire =
    !row.expires_at && Object.keys(row).some((key) => /^(expir|ttl|until)/.test(key));
  return meantToExpire ? named(say('brain.lock-without-expiry')) : [];
}

function rowDiagnostics(row: Row): Diagnostic[] {
  const problem = timeProblem('expires_at', row.expires_at || undefined);
  if (!problem) return [];
  const message = say('brain.database-lock-problem', { filepath: row.filepath, problem });
  return [warning('invalid_time', message, 'brain.db')];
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
    locks: uniqueBy(locks, (lock) => `${lock.target} ${lock.holder}`),
    diagnostics: [
      ...files.flatMap(fileDiagnostics),
      ...brain.database().locks.flatMap(rowDiagnostics),
    ],
  };
});

export function isExpired(brain: Brain, lock: Lock): boolean {
  return lock.expiresAt !== undefined && brain.isPast(lock.expiresAt);
}
