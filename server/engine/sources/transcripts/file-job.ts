import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { followedProgram } from '@/server/agents/followed-program';
import { readInto } from '@/server/system/read-file';
import { LineCursor, type Line } from '@/server/transcripts/line-cursor';
import { Digester, emptyState, type DigestState } from './digester';
import type { Places } from './places';

const MARK_BYTES = 256;

/** What is known of one transcript file. */
export interface FileRecord {
  file: string;
  size: number;
  modifiedAt: number;
  /** How far it has been read. */
  offset: number;
  /** A hash of the bytes just before `offset`, which tells a file that grew from one that was replaced. */
  mark: string;
  state: DigestState;
}

export function markAt(file: string, offset: number): string {
  const bytes = Buffer.alloc(Math.min(offset, MARK_BYTES));
  readInto(bytes, file, offset - bytes.length);
  return createHash('sha1').update(bytes).digest('base64');
}

/** Brings the record of a transcript up to date, and pauses after each step of a few milliseconds. */
export function* readOn(
  file: string,
  known: FileRecord | undefined,
  places: Places,
): Generator<void, FileRecord | undefined> {
  const stats = lstatSync(file);
  // A link could lead out of the folder that the owner named.
  if (!stats.isFile()) return undefined;
  const grown = known?.state.deeds && markAt(file, known.offset) === known.mark ? known : undefined;
  const cursor = new LineCursor(file, grown?.offset);
  const entries = followedProgram.newReader();
  const digester = new Digester(file, grown?.state ?? emptyState(file), places);
  const take = ({ bytes }: Line) => {
    const entry = entries.read(bytes);
    if (entry) digester.add(entry);
  };
  while (cursor.step(take)) yield;

  const { offset } = cursor;
  const { size, mtimeMs: modifiedAt } = stats;
  return { file, size, modifiedAt, offset, mark: markAt(file, offset), state: digester.finish() };
}
