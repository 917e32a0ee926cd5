import { readFileSync } from 'node:fs';
import { packagePath } from '@/server/installed/package-path';

interface Scanner {
  memory: WebAssembly.Memory;
  LINE: WebAssembly.Global<'i32'>;
  want(length: number): number;
  scan(length: number): number;
  member(note: number, key: number): number;
}

/** A value in the line that was scanned last. Zero is a value that is not there. */
export type Value = number;

/** The 32-bit words of the scanner's `Note`. */
const PREVIOUS = 1;
const START = 2;
const END = 3;
const INSIDE = 4;
const INSIDE_HIGH = 5;
const RECENT_TEXTS = 4096;

const QUOTE = 0x22;
const OPEN_ARRAY = 0x5b;
const OPEN_OBJECT = 0x7b;
const LETTER_T = 0x74;
const LETTER_Z = 0x5a;
const DIGIT_0 = 0x30;
/** In a text with its escapes: anything but a space, a tab or the end of a line. */
const NOT_BLANK = /[^ \\nrt]|(?<!\\)[nrt]|\\\\/;

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function unescaped(text: string): string | undefined {
  return text.includes('\\') ? (parsed(`"${text}"`) as string | undefined) : text;
}

/**
 * Reads chosen keys of a line of JSON, and decodes a value only when it is asked for. Most of a
 * transcript is tools' results, of which only the size is needed. A value of another type than the
 * one asked for reads as one that is not there.
 */
export class JsonLine<Name extends string> {
  readonly keys: Record<Name, number>;
  private readonly scanner: Scanner;
  private readonly lineStart: number;
  private readonly bytes: Buffer;
  private readonly notes: Int32Array;
  /** Short texts by their 64-bit hash. Line after line repeats a session, a folder and a model. */
  private readonly recent = new Array<string | undefined>(RECENT_TEXTS).fill(undefined);
  private readonly recentHashes = new Int32Array(2 * RECENT_TEXTS);

  /** Only the members with these `names` can be found, at any depth. */
  constructor(names: readonly Name[]) {
    const code = new WebAssembly.Module(readFileSync(packagePath('dist', 'scanner.wasm')));
    this.scanner = new WebAssembly.Instance(code).exports as unknown as Scanner;
    this.lineStart = this.scanner.LINE.value;
    this.bytes = Buffer.from(this.scanner.memory.buffer);
    this.notes = new Int32Array(this.scanner.memory.buffer);
    this.keys = Object.fromEntries(
      names.map((name) => [name, this.scanner.want(this.bytes.write(name, this.lineStart))]),
    ) as Record<Name, number>;
  }

  /** The whole line as a value, which is not there if the line is torn. It takes up to 16 MiB. */
  scan(line: Buffer): Value {
    this.bytes.set(line, this.lineStart);
    return this.scanner.scan(line.length) >> 2;
  }

  member(object: Value, key: number): Value {
    return this.scanner.member(object << 2, key) >> 2;
  }

  items(array: Value): Value[] {
    const items: Value[] = [];
    if (!this.opensWith(array, OPEN_ARRAY)) return items;
    for (
      let item = this.notes[array + INSIDE]! >> 2;
      item;
      item = this.notes[item + PREVIOUS]! >> 2
    )
      items.push(item);
    return items.length > 1 ? items.reverse() : items;
  }

  isText(value: Value): boolean {
    return this.opensWith(value, QUOTE);
  }

  isObject(value: Value): boolean {
    return this.opensWith(value, OPEN_OBJECT);
  }

  isTrue(value: Value): boolean {
    return this.opensWith(value, LETTER_T);
  }

  text(value: Value): string | undefined {
    if (!this.isHashed(value))
      return this.isText(value) ? unescaped(this.written(value)) : undefined;
    const low = this.notes[value + INSIDE]!;
    const high = this.notes[value + INSIDE_HIGH]!;
    const slot = low & (RECENT_TEXTS - 1);
    if (this.recentHashes[2 * slot] !== low || this.recentHashes[2 * slot + 1] !== high) {
      this.recent[slot] = unescaped(this.written(value));
      this.recentHashes[2 * slot] = low;
      this.recentHashes[2 * slot + 1] = high;
    }
    return this.recent[slot];
  }

  /** Keeps a text to decode if it is ever needed, which may be after the next scan. Not a blank one. */
  later(value: Value): (() => string) | undefined {
    if (!this.isText(value)) return undefined;
    const bytes = this.written(value, 'latin1');
    if (!NOT_BLANK.test(bytes)) return undefined;
    return () => unescaped(Buffer.from(bytes, 'latin1').toString()) ?? '';
  }

  /** A number that stands for a short text, such as an id, and is quicker to get and to compare. */
  identity(value: Value): number | undefined {
    if (!this.isHashed(value)) return undefined;
    return this.notes[value + INSIDE]! + 2 ** 32 * (this.notes[value + INSIDE_HIGH]! >> 12);
  }

  /** The bytes of a text as it is written, with its escapes. */
  size(value: Value): number {
    return this.isText(value) ? this.notes[value + END]! - this.notes[value + START]! - 2 : 0;
  }

  /** Zero for all but a number above it. */
  count(value: Value): number {
    if (!value) return 0;
    const start = this.notes[value + START]!;
    const count = this.digits(start, this.notes[value + END]! - start);
    if (count >= 0) return count;
    const other = this.whole(value);
    return typeof other === 'number' && other > 0 ? other : 0;
  }

  /** Every line has one. `Date.parse` is left those that are not like 2026-03-01T10:00:00.000Z. */
  time(value: Value): number {
    const at = this.notes[value + START]! + 1;
    if (this.size(value) !== 24 || this.bytes[at + 23] !== LETTER_Z)
      return Date.parse(this.text(value) ?? '');
    return Date.UTC(
      this.digits(at, 4),
      this.digits(at + 5, 2) - 1,
      this.digits(at + 8, 2),
      this.digits(at + 11, 2),
      this.digits(at + 14, 2),
      this.digits(at + 17, 2),
      this.digits(at + 20, 3),
    );
  }

  /** With all its members, wanted or not. */
  whole(value: Value): unknown {
    if (!value || this.isText(value)) return this.text(value);
    return parsed(this.bytes.toString('utf8', this.notes[value + START], this.notes[value + END]));
  }

  private opensWith(value: Value, byte: number): boolean {
    return value !== 0 && this.bytes[this.notes[value + START]!] === byte;
  }

  private isHashed(value: Value): boolean {
    return (
      this.isText(value) && (this.notes[value + INSIDE]! | this.notes[value + INSIDE_HIGH]!) !== 0
    );
  }

  /** NaN unless they are all digits. */
  private digits(start: number, length: number): number {
    let number = 0;
    for (let at = start; at < start + length; at++) {
      const digit = this.bytes[at]! - DIGIT_0;
      if (digit < 0 || digit > 9) return NaN;
      number = 10 * number + digit;
    }
    return number;
  }

  /** What lies between a text's quotes. */
  private written(value: Value, encoding?: 'latin1'): string {
    const start = this.notes[value + START]! + 1;
    return this.bytes.toString(encoding, start, this.notes[value + END]! - 1);
  }
}
