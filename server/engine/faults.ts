import { Refusal } from '@/lib/contract/errors';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the size that the system allows',
  EROFS: 'the folder is read-only',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOENT: 'it no longer exists',
  EISDIR: 'a folder has that name',
  ENOTDIR: 'a file has the name of one of its folders',
  EEXIST: 'a file has the name of one of its folders',
  ENAMETOOLONG: 'the name is too long',
  EMFILE: 'too many files are open',
  EBUSY: 'another program holds it',
  EIO: 'the disk reported an error',
};

export function faultCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Faults of the machine's state at that moment, which say nothing about the file. */
const PASSING = [
  'EMFILE',
  'ENFILE',
  'ENOMEM',
  'EAGAIN',
  'EINTR',
  'EBUSY',
  'EIO',
  'ETIMEDOUT',
  'ESTALE',
];

export function isPassing(error: unknown): boolean {
  return PASSING.includes(faultCode(error) ?? '');
}

/** For a read whose failure only means that there is nothing to read. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The cause of a system error, without the paths that its own message holds. */
export function describeFault(error: unknown): string {
  const code = faultCode(error) ?? 'unknown';
  return CAUSES[code] ?? `the system reported an error (${code})`;
}

/** What a caller is told. An unexpected error goes to the log alone: it may quote the brain. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.error('cosmos: internal error:', error);
  return new Refusal('unavailable', "The engine hit an internal error. See the server's log.");
}
