const LONGEST_LINE_BYTES = 16 * 1024 * 1024;
const LONGEST_STRING_BYTES = 1024 * 1024;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;

/**
 * Gathers one line of JSON in bounded memory. What makes a line huge is an image or a tool's
 * output, so past the limit its long strings are cut, and the text beside them is still read.
 */
export class LineBuffer {
  private pieces: Buffer[] = [];
  private size = 0;
  private clipper?: StringClipper;

  get isClipped() {
    return this.clipper !== undefined;
  }

  add(piece: Buffer) {
    if (!this.clipper && this.size + piece.length > LONGEST_LINE_BYTES) {
      this.clipper = new StringClipper();
      this.size = 0;
      for (const earlier of this.pieces.splice(0)) this.add(earlier);
    }
    if (this.size > LONGEST_LINE_BYTES) return;
    const kept = this.clipper?.clip(piece) ?? piece;
    if (kept.length > 0) this.pieces.push(kept);
    this.size += kept.length;
  }

  /** Empty if even clipping left it too long. */
  bytes(): Buffer {
    return Buffer.concat(this.size > LONGEST_LINE_BYTES ? [] : this.pieces);
  }
}

class StringClipper {
  private inString = false;
  private escaped = false;
  private hexDigitsLeft = 0;
  private length = 0;
  private dropping = false;

  clip(piece: Buffer): Buffer {
    const kept = Buffer.allocUnsafe(piece.length);
    let size = 0;
    for (let at = 0; at < piece.length; at++) {
      const byte = piece[at]!;
      if (this.keeps(byte)) kept[size++] = byte;
    }
    return Buffer.from(kept.subarray(0, size));
  }

  private keeps(byte: number): boolean {
    if (this.escaped) {
      this.escaped = false;
      this.hexDigitsLeft = byte === LETTER_U ? 4 : 0;
    } else if (this.hexDigitsLeft > 0) {
      this.hexDigitsLeft--;
    } else if (byte === QUOTE) {
      this.inString = !this.inString;
      this.length = 0;
      this.dropping = false;
    } else if (this.inString) {
      this.escaped = byte === BACKSLASH;
      this.dropping = this.length >= LONGEST_STRING_BYTES;
    }
    this.length++;
    return !this.dropping;
  }
}
