import { keyword } from '@/lib/base/text/slips';
import { parseDuration, SECOND } from '@/lib/base/time';
import { misspeltKeys } from '@/lib/base/yaml/misspelt';
import {
  entriesOf,
  entryOf,
  flagAt,
  isNull,
  numberAt,
  textAt,
  toData,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';
import { oneOf, say, type Text } from '@/lib/contract/message';

const LONGEST_SECONDS = 366 * 86_400;

/** `90`, `90s`, `15 min`, `2h` or `1d`, in seconds. */
export function parseSeconds(text: string | undefined): number | undefined {
  const seconds = (parseDuration(text, SECOND) ?? 0) / SECOND;
  return seconds > 0 && seconds <= LONGEST_SECONDS ? seconds : undefined;
}

/** `2`, `0.50`, `$5` or `5 USD`, in dollars. */
export function parseDollars(text: string | undefined): number | undefined {
  const amount = Number(/^\$?\s*(\d{0,9}\.?\d+)\s*(?:\$|usd)?$/i.exec(text?.trim() ?? '')?.[1]);
  return amount > 0 && Number.isFinite(amount) ? amount : undefined;
}

/** Reads optional fields. One that is there but unreadable is an error, never a silent default. */
export class Fields {
  readonly diagnostics: Diagnostic[] = [];
  private readonly faultyLines = new Set<number | undefined>();
  private lenient = false;

  constructor(
    private readonly path: string,
    private readonly code: string,
  ) {}

  /** One error a line: the first names the cause, and later ones follow from it. */
  error(line: number | undefined, message: Text): undefined {
    if (line !== undefined && this.faultyLines.has(line)) return;
    if (!this.lenient) this.faultyLines.add(line);
    this.diagnostics.push({
      code: this.code,
      severity: this.lenient ? 'warning' : 'error',
      message: this.lenient ? say('workflows.ignored-until-mended', { message }) : message,
      path: this.path,
      line: line ?? 1,
    });
  }

  /** For a key that a workflow may use in a sense of its own: what is unreadable is only a warning. */
  leniently<T>(read: () => T): T {
    this.lenient = true;
    const value = read();
    this.lenient = false;
    return value;
  }

  read<T>(
    node: YamlNode | undefined,
    key: string,
    expected: Text,
    parse: () => T | undefined,
  ): T | undefined {
    const entry = entryOf(node, key);
    if (!entry || isNull(entry.node)) return undefined;
    return parse() ?? this.error(entry.line, say('workflows.must-be', { key, expected }));
  }

  /** Reports each key that is a slip for one of `known`, and each of `known` that has two values. */
  checkKeys(node: YamlNode | undefined, known: readonly string[]): void {
    for (const { line, message } of misspeltKeys(node, known)) this.error(line, message);
    const values = new Map<string, string>();
    for (const { key = '', node: value, line } of entriesOf(node)) {
      const name = key.toLowerCase();
      if (!known.includes(name)) continue;
      const data = JSON.stringify(toData(value));
      if ((values.get(name) ?? data) !== data)
        this.error(line, say('workflows.duplicate-key', { key }));
      values.set(name, data);
    }
  }

  flag(node: YamlNode | undefined, key: string): boolean | undefined {
    return this.read(node, key, oneOf(['true', 'false']), () => flagAt(node, key));
  }

  count(node: YamlNode | undefined, key: string, least: number, most: number): number | undefined {
    return this.read(node, key, say('workflows.expected-whole-number', { least, most }), () => {
      const value = numberAt(node, key) ?? NaN;
      return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
    });
  }

  duration(node: YamlNode | undefined, key: string): number | undefined {
    return this.read(node, key, say('workflows.expected-duration'), () =>
      parseSeconds(textAt(node, key)),
    );
  }

  dollars(node: YamlNode | undefined, key: string): number | undefined {
    return this.read(node, key, say('workflows.expected-amount'), () =>
      parseDollars(textAt(node, key)),
    );
  }

  choice<T extends string>(
    node: YamlNode | undefined,
    key: string,
    choices: readonly T[],
  ): T | undefined {
    const word = keyword(textAt(node, key));
    return this.read(node, key, say('workflows.one-of', { choices: choices.join(', ') }), () =>
      choices.find((choice) => keyword(choice) === word),
    );
  }
}
