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
const DIGIT_0 = 0x30;

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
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
    if (!this.isText(value)) return undefined;
    const low = this.notes[value + INSIDE]!;
    const high = this.notes[value + INSIDE_HIGH]!;
    if (low === 0 && high === 0) return this.decode(value);
    const slot = low & (RECENT_TEXTS - 1);
    if (this.recentHashes[2 * slot] !== low || this.recentHashes[2 * slot + 1] !== high) {
      this.recent[slot] = this.decode(value);
      this.recentHashes[2 * slot] = low;
      this.recentHashes[2 * slot + 1] = high;
    }
    return this.recent[slot];
  }

  /** The bytes of a text as it is written, with its escapes. */
  size(value: Value): number {
    return this.isText(value) ? this.notes[value + END]! - this.notes[value + START]! - 2 : 0;
  }

  /** Zero for all but a number above it. */
  count(value: Value): number {
    if (!value) return 0;
    let count = 0;
    for (let at = this.notes[value + START]!; at < this.notes[value + END]!; at++) {
      const digit = this.bytes[at]! - DIGIT_0;
      if (digit < 0 || digit > 9) return Math.max(0, Number(this.written(value)) || 0);
      count = 10 * count + digit;
    }
    return count;
  }

  /** With all its members, wanted or not. */
  whole(value: Value): unknown {
    return this.text(value) ?? (value ? parsed(this.written(value)) : undefined);
  }

  private opensWith(value: Value, byte: number): boolean {
    return value !== 0 && this.bytes[this.notes[value + START]!] === byte;
  }

  private decode(value: Value): string | undefined {
    const text = this.written(value, 1);
    return text.includes('\\') ? (parsed(`"${text}"`) as string | undefined) : text;
  }

  private written(value: Value, margin = 0): string {
    const start = this.notes[value + START]! + margin;
    return this.bytes.toString(undefined, start, this.notes[value + END]! - margin);
  }
}
