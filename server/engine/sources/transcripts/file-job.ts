import { createHash } from 'node:crypto';
import { closeSync, existsSync, lstatSync, openSync, readSync, type Stats } from 'node:fs';
import { messageOf } from '@/lib/contract/errors';
import { EntryReader } from '@/server/transcripts/entry-reader';
import { LineCursor } from '@/server/transcripts/line-cursor';
import { faultCode } from '@/server/system/faults';
import { Digester, emptyState } from './digester';
import { packState, unpackState, type FileRecord } from './file-record';
import type { Places } from './places';

const MARK_BYTES = 256;

export type Outcome =
  /** `fromStart`: the file is new, or is no longer the one that was read before. */
  | { kind: 'read'; record: FileRecord; fromStart: boolean }
  | { kind: 'failed'; code: string | undefined; cause: string }
  /** It was deleted, or is a link, which could lead out of the folder that the owner named. */
  | { kind: 'gone' };

function markAt(file: string, offset: number): string {
  const bytes = Buffer.alloc(Math.min(offset, MARK_BYTES));
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length);
  } finally {
    closeSync(descriptor);
  }
  return createHash('sha1').update(bytes).digest('base64');
}

/** It pauses after each step of a few milliseconds. */
export type FileJob = Generator<void, Outcome>;

/** Brings the record of one transcript file up to date. */
export function* fileJob(file: string, known: FileRecord | undefined, places: Places): FileJob {
  try {
    const stats = lstatSync(file);
    return stats.isFile() ? yield* readOn(file, stats, known, places) : { kind: 'gone' };
  } catch (error) {
    if (faultCode(error) === 'ENOENT' && !existsSync(file)) return { kind: 'gone' };
    return { kind: 'failed', code: faultCode(error), cause: messageOf(error) };
  }
}

function* readOn(
  file: string,
  { size, mtimeMs: modifiedAt }: Stats,
  known: FileRecord | undefined,
  places: Places,
): FileJob {
  const grown = known && markAt(file, known.offset) === known.mark ? known : undefined;
  const cursor = new LineCursor(file, grown?.offset);
  const entries = new EntryReader();
  const state = grown ? unpackState(grown) : emptyState(file.replaceAll('\\', '/'));
  const digester = new Digester(state, places);
  const take = ({ bytes }: { bytes: Buffer }) => {
    const entry = entries.read(bytes);
    if (entry) digester.add(entry);
  };
  while (cursor.step(take)) yield;

  const { offset } = cursor;
  const mark = markAt(file, offset);
  const record = { size, modifiedAt, offset, mark, ...packState(digester.finish()) };
  return { kind: 'read', record, fromStart: !grown };
}
