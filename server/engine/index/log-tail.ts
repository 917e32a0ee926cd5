import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { BrainFile } from '@/lib/brain/brain';
import { CONFLICT_MARKER } from '@/lib/brain/copy';

const CHUNK_BYTES = 4 << 20;
const MARK_BYTES = 64;

function parseLines(text: string): unknown[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line ? [JSON.parse(line.trim()) as unknown] : [];
    } catch {
      if (/^(<{7}|={7}|>{7})/.test(line)) return [CONFLICT_MARKER];
      // A line torn by a crash. The next append starts on a line of its own.
      return [];
    }
  });
}

/** Follows an append-only file of JSON lines, reading each line once. */
export class LogTail {
  private offset = 0;
  /** The last bytes read, to notice when the file is replaced rather than extended. */
  private mark: Buffer = Buffer.alloc(0);

  constructor(private readonly path: string) {}

  /** The lines added since the last call; or, with `restarted`, all the lines of a new file. */
  poll(): { records: unknown[]; restarted: boolean } {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path, 'r');
      return this.readFrom(descriptor);
    } catch {
      const restarted = this.offset > 0;
      [this.offset, this.mark] = [0, Buffer.alloc(0)];
      return { records: [], restarted };
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  private readFrom(descriptor: number) {
    const { size } = fstatSync(descriptor);
    const read = (from: number, length: number) => {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, length, from));
    };
    const restarted = !read(this.offset - this.mark.length, this.mark.length).equals(this.mark);
    if (restarted) [this.offset, this.mark] = [0, Buffer.alloc(0)];

    const batches: unknown[][] = [];
    while (this.offset < size) {
      const chunk = read(this.offset, Math.min(CHUNK_BYTES, size - this.offset));
      // An unfinished last line waits for its end. One longer than a chunk is no line of ours.
      const whole = chunk.lastIndexOf('\n') + 1 || (chunk.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
      if (whole === 0) break;
      batches.push(parseLines(chunk.toString('utf8', 0, whole)));
      this.mark = Buffer.from(chunk.subarray(Math.max(0, whole - MARK_BYTES), whole));
      this.offset += whole;
    }
    return { records: batches.flat(), restarted };
  }
}

/** The lines of the brain's JSON logs, each read on from where it was left. */
export class Logs {
  private readonly followed = new Map<
    string,
    { tail: LogTail; lines: unknown[]; file?: BrainFile }
  >();

  constructor(private readonly root: string) {}

  linesOf(file: BrainFile | undefined): readonly unknown[] {
    if (!file || file.path !== file.realPath) return [];
    const log = this.followed.get(file.path) ?? {
      tail: new LogTail(`${this.root}/${file.path}`),
      lines: [],
    };
    if (log.file !== file) {
      const { records, restarted } = log.tail.poll();
      if (restarted) log.lines = [];
      for (const record of records) log.lines.push(record);
      log.file = file;
      this.followed.set(file.path, log);
    }
    return log.lines;
  }
}
