import { readInto } from '@/server/system/read-file';
import { LineBuffer } from './line-buffer';

const NEWLINE = 0x0a;
/** A step takes a few milliseconds, so that other work can run between two. */
const STEP_BYTES = 1024 * 1024;
const chunk = Buffer.allocUnsafeSlow(STEP_BYTES);

export interface Line {
  /** Valid only during the call: the next step overwrites it. */
  bytes: Buffer;
  /** The byte after it. */
  end: number;
  /** It was over 16 MiB, and its long strings were cut short. */
  clipped: boolean;
}

function isWholeRecord(bytes: Buffer): boolean {
  try {
    return typeof JSON.parse(bytes.toString().trim()) === 'object';
  } catch {
    return false;
  }
}

/** Reads a growing file of JSON lines a step at a time, in bounded memory. */
export class LineCursor {
  private position: number;
  private partial: LineBuffer | undefined;

  constructor(
    private readonly file: string,
    /** The byte after the last whole line. A later cursor can go on from here. */
    public offset = 0,
  ) {
    this.position = offset;
  }

  /** False at the end of the file. A last line that is still being written is left for later. */
  step(onLine: (line: Line) => void): boolean {
    const read = readInto(chunk, this.file, this.position);
    let start = 0;
    for (let at = read.indexOf(NEWLINE); at !== -1; at = read.indexOf(NEWLINE, start)) {
      const piece = read.subarray(start, at);
      this.partial?.add(piece);
      start = at + 1;
      this.emit(this.partial?.bytes() ?? piece, this.position + start, onLine);
    }
    if (start > 0 && read.length === STEP_BYTES) {
      // Reading the start of the next line again costs less than keeping it.
      this.position += start;
      return true;
    }
    this.position += read.length;
    if (start < read.length)
      (this.partial ??= new LineBuffer()).add(Buffer.from(read.subarray(start)));
    if (read.length === STEP_BYTES) return true;

    const last = this.partial?.bytes();
    if (last && isWholeRecord(last)) this.emit(last, this.position, onLine);
    return false;
  }

  private emit(bytes: Buffer, end: number, onLine: (line: Line) => void): void {
    const clipped = this.partial?.isClipped ?? false;
    this.partial = undefined;
    this.offset = end;
    onLine({ bytes, end, clipped });
  }
}
