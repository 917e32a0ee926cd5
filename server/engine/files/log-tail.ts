import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { parseJsonLine } from '@/lib/brain/log-line';
import { attempt, isPassing } from '@/server/system/faults';
import type { DiskFile } from './disk-file';

const CHUNK_BYTES = 4 << 20;
const MARK_BYTES = 64;
const NEWLINE = 10;

export interface Position {
  offset: number;
  /** The last bytes read, in hex, to notice when the file is replaced rather than extended. */
  mark: string;
}

export const START: Position = { offset: 0, mark: '' };

interface LineTaker {
  /** The file was replaced or is gone, so the lines that were taken no longer count. */
  restart(): void;
  take(line: unknown, offset: number, length: number): void;
}

type ReadBytes = (from: number, length: number) => Buffer;

/** Follows an append-only file of JSON lines, reading each line once. */
export class LogTail {
  position = START;

  constructor(private readonly path: string) {}

  /** Where the file ends now. Undefined if it cannot be read. */
  end(): Position | undefined {
    const find = (read: ReadBytes, offset: number) => ({
      offset,
      mark: read(Math.max(0, offset - MARK_BYTES), Math.min(offset, MARK_BYTES)).toString('hex'),
    });
    return existsSync(this.path) ? attempt(() => this.withFile(find)) : START;
  }

  /**
   * Hands over the lines added since the last call, up to the one that passes `mostBytes`. False if
   * that, or a passing fault, cut it short.
   */
  readOn(taker: LineTaker, mostBytes = Infinity): boolean {
    try {
      return this.withFile((read, size) => this.readLines(read, size, taker, mostBytes));
    } catch (error) {
      if (isPassing(error)) return false;
      this.restart(taker);
    }
    return true;
  }

  /** Lines that were handed over earlier. */
  linesAt(places: [offset: number, length: number][]): unknown[] {
    return this.withFile((read) => places.map((place) => parseJsonLine(read(...place).toString())));
  }

  private restart(taker: LineTaker): void {
    if (this.position.offset > 0) taker.restart();
    this.position = START;
  }

  private withFile<T>(work: (read: ReadBytes, size: number) => T): T {
    const descriptor = openSync(this.path, 'r');
    try {
      const read: ReadBytes = (from, length) => {
        const buffer = Buffer.allocUnsafe(length);
        return buffer.subarray(0, readSync(descriptor, buffer, 0, length, from));
      };
      return work(read, fstatSync(descriptor).size);
    } finally {
      closeSync(descriptor);
    }
  }

  private readLines(read: ReadBytes, size: number, taker: LineTaker, mostBytes: number): boolean {
    const markBytes = this.position.mark.length / 2;
    const mark = read(this.position.offset - markBytes, markBytes).toString('hex');
    if (mark !== this.position.mark) this.restart(taker);

    const stop = this.position.offset + mostBytes;
    while (this.position.offset < size) {
      const { offset } = this.position;
      if (offset >= stop) return false;
      const chunk = read(offset, Math.min(CHUNK_BYTES, size - offset));
      let start = 0;
      for (
        let end;
        offset + start < stop && (end = chunk.indexOf(NEWLINE, start)) !== -1;
        start = end + 1
      ) {
        const line = parseJsonLine(chunk.toString('utf8', start, end));
        if (line !== undefined) taker.take(line, offset + start, end - start);
      }
      // An unfinished last line waits for its end. One longer than a chunk is no line of ours.
      const whole = start || (chunk.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
      if (whole === 0) break;
      const lastBytes = chunk.toString('hex', Math.max(0, whole - MARK_BYTES), whole);
      this.position = { offset: offset + whole, mark: lastBytes };
    }
    return true;
  }
}

/** The lines of the brain's JSON logs, each read on from where it was left. */
export class Logs {
  private readonly followed = new LRUCache<
    string,
    { tail: LogTail; lines: unknown[]; file: DiskFile }
  >({ max: 1000 });

  constructor(
    private readonly root: string,
    private readonly retry: (path: string) => void,
  ) {}

  linesOf(file: DiskFile | undefined): readonly unknown[] {
    if (!file || file.path !== file.realPath) return [];
    const known = this.followed.get(file.path);
    if (known?.file === file) return known.lines;
    // A log that changed without growing was edited, perhaps far from its end.
    const log =
      known && file.bytes > known.file.bytes
        ? { ...known, file }
        : { tail: new LogTail(`${this.root}/${file.path}`), lines: [] as unknown[], file };
    this.followed.set(file.path, log);
    const whole = log.tail.readOn({
      restart: () => (log.lines = []),
      take: (line) => log.lines.push(line),
    });
    if (!whole) {
      file.mustReread = true;
      this.retry(file.path);
    }
    return log.lines;
  }
}
