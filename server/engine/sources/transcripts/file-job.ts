import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { EntryReader } from '@/server/transcripts/entry-reader';
import { LineCursor } from '@/server/transcripts/line-cursor';
import type { FileRecord } from './digest-store';
import { Digester, emptyState } from './digester';
import type { Places } from './places';

const MARK_BYTES = 256;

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

/** Brings the record of one transcript file up to date, a step at a time. */
export class FileJob {
  /** The file is new, or is no longer the one that was read before. */
  readonly fromStart: boolean;
  private readonly stats: { size: number; mtimeMs: number };
  private readonly cursor: LineCursor;
  private readonly digester: Digester;
  private readonly entries = new EntryReader();

  constructor(
    private readonly file: string,
    known: FileRecord | undefined,
    places: Places,
  ) {
    this.stats = statSync(file);
    const grown = known && markAt(file, known.offset) === known.mark ? known : undefined;
    this.fromStart = !grown;
    this.cursor = new LineCursor(file, grown?.offset);
    this.digester = new Digester(grown?.state ?? emptyState(file.replaceAll('\\', '/')), places);
  }

  /** The new record, once the end of the file is reached. */
  step(): FileRecord | undefined {
    const more = this.cursor.step(({ bytes }) => {
      const entry = this.entries.read(bytes);
      if (entry) this.digester.add(entry);
    });
    if (more) return undefined;
    const { size, mtimeMs: modifiedAt } = this.stats;
    const { offset } = this.cursor;
    return {
      size,
      modifiedAt,
      offset,
      mark: markAt(this.file, offset),
      state: this.digester.finish(),
    };
  }
}
