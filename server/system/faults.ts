import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';

const CAUSES: Record<string, Text> = {
  ENOSPC: say('fault.disk-full'),
  EDQUOT: say('fault.quota'),
  EFBIG: say('fault.file-too-big'),
  EROFS: say('fault.read-only'),
  EACCES: say('fault.denied'),
  EPERM: say('fault.denied'),
  ENOENT: say('fault.gone'),
  EISDIR: say('fault.is-folder'),
  ENOTDIR: say('fault.not-folder'),
  EEXIST: say('fault.not-folder'),
  ENAMETOOLONG: say('fault.long-name'),
  EMFILE: say('fault.too-many-files'),
  EBUSY: say('fault.busy'),
  EIO: say('fault.disk-error'),
  SQLITE_FULL: say('fault.disk-full'),
  SQLITE_IOERR_WRITE: say('fault.disk-error'),
  SQLITE_READONLY: say('fault.read-only'),
  SQLITE_BUSY: say('fault.busy'),
  SQLITE_CORRUPT: say('fault.damaged'),
  SQLITE_NOTADB: say('fault.damaged'),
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
export function describeFault(error: unknown): Text {
  return describeFaultCode(faultCode(error));
}

export function describeFaultCode(code = 'unknown'): Text {
  return CAUSES[code] ?? say('fault.other', { code });
}

/** What a caller is told. An unexpected error goes to the log alone: it may quote the brain. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.error('cosmos: internal error:', error);
  return new Refusal('unavailable', say('engine.internal-error'));
}
