import { entryOf, flagAt, isNull, numberAt, textAt, type YamlNode } from '@/lib/base/yaml/tree';
import type { Diagnostic } from '@/lib/contract/common';

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };
const LONGEST_SECONDS = 366 * 86_400;

/** `90`, `90s`, `15 min`, `2h` or `1d`, in seconds. */
export function parseDuration(text: string | undefined): number | undefined {
  const [, amount, unit = 's'] =
    /^(\d+(?:\.\d+)?)\s*(?:(s|m|h|d)(?:ec|econds?|in|inutes?|rs?|ours?|ays?)?)?$/i.exec(
      text?.replaceAll('_', '') ?? '',
    ) ?? [];
  const seconds = Number(amount) * (UNIT_SECONDS[unit.toLowerCase()] ?? 1);
  return seconds > 0 && seconds <= LONGEST_SECONDS ? seconds : undefined;
}

/** Reads optional fields. One that is there but unreadable is an error, never a silent default. */
export class Fields {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    private readonly path: string,
    private readonly code: string,
  ) {}

  error(line: number | undefined, message: string): undefined {
    this.diagnostics.push({
      code: this.code,
      severity: 'error',
      message,
      path: this.path,
      line: line ?? 1,
    });
  }

  read<T>(
    node: YamlNode | undefined,
    key: string,
    expected: string,
    parse: () => T | undefined,
  ): T | undefined {
    const entry = entryOf(node, key);
    if (!entry || isNull(entry.node)) return undefined;
    return parse() ?? this.error(entry.line, `"${key}" must be ${expected}.`);
  }

  flag(node: YamlNode | undefined, key: string): boolean | undefined {
    return this.read(node, key, 'true or false', () => flagAt(node, key));
  }

  count(node: YamlNode | undefined, key: string, least: number, most: number): number | undefined {
    return this.read(node, key, `a whole number from ${least} to ${most}`, () => {
      const value = numberAt(node, key) ?? NaN;
      return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
    });
  }

  duration(node: YamlNode | undefined, key: string): number | undefined {
    return this.read(node, key, 'a duration such as 90s, 15m or 2h', () =>
      parseDuration(textAt(node, key)),
    );
  }

  choice<T extends string>(
    node: YamlNode | undefined,
    key: string,
    choices: readonly T[],
  ): T | undefined {
    const word = textAt(node, key)?.toLowerCase();
    return this.read(node, key, `one of ${choices.join(', ')}`, () =>
      choices.find((choice) => choice.toLowerCase() === word),
    );
  }
}
