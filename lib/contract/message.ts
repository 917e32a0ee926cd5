import compile from '@eloqnt/icu-minify/compile';
import type { CompiledMessage } from '@eloqnt/icu-minify/format';
import english from '@/languages/en.json' with { type: 'json' };
import { fill, type MessageCode } from './language';

/** What the engine says to a person: a message of its own, or text that it only passes on. */
export type Text = string | Message;

export type MessageValues = Record<string, Text | number | boolean | null | undefined>;

/** A shape of the contract inside the engine, where each `textSchema` field may be a `Message`. */
export type Translatable<Shape> = Shape extends string
  ? 'translatable' extends keyof Shape
    ? Text
    : Shape
  : Shape extends object
    ? Shape extends Message
      ? Shape
      : { [Key in keyof Shape]: Translatable<Shape[Key]> }
    : Shape;

/** The messages of one language. */
export class Catalogue {
  private readonly compiled = new Map<MessageCode, CompiledMessage>();

  constructor(
    readonly language: string,
    private readonly messages: Partial<Record<MessageCode, string>>,
  ) {}

  word({ code, values }: Message): string {
    const compiled = this.compiled.get(code) ?? compile(this.messages[code] ?? english[code]);
    this.compiled.set(code, compiled);
    return String(fill(compiled, this.language, values));
  }

  /** Each message that `write` turns into a string or into JSON comes out in this language. */
  translate<Result>(write: () => Result): Result {
    const before = current;
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    current = this;
    try {
      return write();
    } finally {
      current = before;
    }
  }

  /** A copy as a client gets it, with strings for messages. */
  plain<Shape>(value: Translatable<Shape>): Shape {
    return JSON.parse(this.translate(() => JSON.stringify(value))) as Shape;
  }
}

export const ENGLISH = new Catalogue('en', english);

let current = ENGLISH;

/**
 * A code with values. It stays one until it leaves the engine, so what is cached serves every
 * language. As a string or in JSON it is English, except inside `Catalogue.translate`.
 */
export class Message {
  constructor(
    readonly code: MessageCode,
    readonly values: MessageValues = {},
  ) {}

  toString(): string {
    return current.word(this);
  }

  toJSON(): string {
    return this.toString();
  }
}

export const say = (code: MessageCode, values?: MessageValues) => new Message(code, values);

export const isText = (value: unknown): value is Text =>
  typeof value === 'string' || value instanceof Message;

export const isMessageCode = (code: string): code is MessageCode => Object.hasOwn(english, code);

type Parts = readonly (Text | false | null | undefined)[];

/** As `join`, but the parts stay messages. Empty parts are left out. */
export function joined(parts: Parts, separator = ' '): Text {
  const kept = parts.filter((part): part is Text => !!part);
  if (kept.every((part) => typeof part === 'string')) return kept.join(separator);
  if (kept.length === 1) return kept[0] ?? '';
  // Halving keeps a long list shallow.
  const half = kept.length >> 1;
  const [first, last] = [kept.slice(0, half), kept.slice(half)].map((each) =>
    joined(each, separator),
  );
  return say('text.joined', { first, separator, last });
}

/** "a, b and c" */
export function allOf(parts: readonly Text[]): Text {
  if (parts.length < 2) return parts[0] ?? '';
  return say('text.and', { first: joined(parts.slice(0, -1), ', '), last: parts.at(-1) });
}

/** "a, b or c" */
export function oneOf(parts: readonly Text[]): Text {
  if (parts.length < 2) return parts[0] ?? '';
  return say('text.or', { first: joined(parts.slice(0, -1), ', '), last: parts.at(-1) });
}

/**
 * Changes a text, as masking does. A message stays one if changing its values does all that
 * `change` does to its English. Otherwise it becomes that English, so nothing escapes the change.
 */
export function mapText(text: Text, change: (text: string) => string): Text {
  const changed = change(String(text));
  if (typeof text === 'string') return changed;
  if (changed === String(text)) return text;
  const values = Object.entries(text.values).map(([name, value]) => [
    name,
    isText(value) ? mapText(value, change) : value,
  ]);
  const message = new Message(text.code, Object.fromEntries(values) as MessageValues);
  return String(message) === changed ? message : changed;
}
