import { say } from '@/lib/contract/message';
import { plainScalar, readQuoted } from './scalars';
import type { Source, SourceLine } from './source';
import type { YamlCollection, YamlEntry, YamlNode, YamlScalar } from './tree';

/** Placeholders such as `{project}` and `{{item}}` are text, although their braces say otherwise. */
export const PLACEHOLDER = /\{\{[^{}\n]*\}\}|\{[\w.-]+\}/y;

const CRAMPED_KEY = /^([\w-]+):(?!\/\/)/;
const VALUE_END = /^(?:[,\]}]|:(?:\s|[,\]}]|$))/;

/** Reads `[a, b]` and `{a: b}`. An unclosed one ends at `limit`, with a problem. */
export class FlowReader {
  private at: number;

  constructor(
    private readonly source: Source,
    private line: SourceLine,
    private readonly limit: number,
  ) {
    this.at = line.at;
  }

  collection(depth: number): YamlCollection {
    const { source } = this;
    const line = this.lineNumber();
    source.checkDepth(depth, line);
    const start = this.at++;
    const isList = source.text[start] === '[';
    const entries: YamlEntry[] = [];
    const kind = isList ? 'flow-list' : 'flow-map';

    for (let char = this.skipSpace(); char !== undefined; char = this.skipSpace()) {
      if (char === ']' || char === '}') return { kind, entries, start, end: ++this.at, line };
      if (char === ',') this.at++;
      else entries.push(this.entry(isList, depth));
    }
    source.report(line, say('base.unclosed-bracket', { value: isList ? ']' : '}' }));
    return { kind, entries, start, end: entries.at(-1)?.end ?? start + 1, line };
  }

  private entry(inList: boolean, depth: number): YamlEntry {
    const start = this.at;
    const line = this.lineNumber();
    const firstLine = this.line;
    const first = this.value(depth, true);
    let end = this.at;
    let key = first.kind === 'scalar' && this.skipSpace() === ':' ? first.text : undefined;
    if (key === undefined && !inList) {
      key = CRAMPED_KEY.exec(this.source.text.slice(start, end))?.[1];
      if (key !== undefined) {
        this.source.report(line, say('base.no-space-after-colon'), true);
        this.at = start + key.length;
        this.line = firstLine;
      }
    }
    if (key === undefined)
      return { key, node: first, start, end, line, aliased: first.start < start };
    this.at++;
    this.skipSpace();
    const node = this.value(depth, false);
    end = this.at;
    const pair = { key, node, start, end, line, aliased: node.start < start };
    if (!inList) return pair;
    return {
      ...pair,
      key: undefined,
      node: { kind: 'flow-map', entries: [pair], start, end, line },
    };
  }

  private value(depth: number, mayBeKey: boolean): YamlNode {
    const { source } = this;
    const start = this.at;
    const line = this.lineNumber();
    const char = source.text[start];
    if ((char === '[' || char === '{') && !this.placeholderEnd()) return this.collection(depth + 1);
    const quoted = (char === '"' || char === "'") && readQuoted(source, start, this.limit, line);
    if (quoted) {
      this.at = quoted.end;
      return quoted;
    }
    const scalar = this.plain(mayBeKey);
    while (this.skipSpace() && !VALUE_END.test(source.text.slice(this.at, this.at + 2))) {
      const previous = this.line.number;
      const more = this.plain(mayBeKey);
      scalar.text += ('\n'.repeat(Math.max(0, more.line - previous - 1)) || ' ') + more.text;
      scalar.end = more.end;
    }
    this.at = scalar.end;
    return (char === '*' && source.alias(scalar.text.slice(1), line)) || scalar;
  }

  /** An unquoted value, as far as it goes on one line. */
  private plain(mayBeKey: boolean): YamlScalar {
    const { source } = this;
    const start = this.at;
    const line = this.lineNumber();
    for (; this.at < this.line.end; this.at = this.placeholderEnd() ?? this.at + 1) {
      const pair = source.text.slice(this.at, this.at + 2);
      if (/^(?:[,\]}]|\s#)/.test(pair)) break;
      if (mayBeKey && this.at > start && /^:(\s|[,\]}]|$)/.test(pair)) break;
    }
    return plainScalar(source.text.slice(start, this.at).trimEnd(), start, line);
  }

  private placeholderEnd(): number | undefined {
    if (this.source.text[this.at] !== '{') return undefined;
    PLACEHOLDER.lastIndex = this.at;
    return PLACEHOLDER.test(this.source.text) ? PLACEHOLDER.lastIndex : undefined;
  }

  private lineNumber(): number {
    this.line = this.source.lineAt(this.at, this.line);
    return this.line.number;
  }

  private skipSpace(): string | undefined {
    for (; this.at < this.limit; this.at++) {
      const char = this.source.text.charAt(this.at);
      if (char === '#') this.at = this.source.lineAt(this.at, this.line).end;
      else if (char.trim()) return char;
    }
    return undefined;
  }
}
