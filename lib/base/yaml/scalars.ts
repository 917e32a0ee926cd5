import { CST } from 'yaml';
import { say } from '@/lib/contract/message';
import type { Source, SourceLine } from './source';
import type { YamlScalar } from './tree';

export function plainScalar(text: string, start: number, line: number): YamlScalar {
  return { kind: 'scalar', style: 'plain', text, start, end: start + text.length, line };
}

/** Undefined when the quote is not closed before `limit`. */
export function readQuoted(
  source: Source,
  start: number,
  limit: number,
  line: number,
): YamlScalar | undefined {
  const { text } = source;
  const quote = text[start];
  for (let at = start + 1; at < limit; at++) {
    const escaped = quote === '"' ? text[at] === '\\' : text[at] === "'" && text[at + 1] === "'";
    if (escaped) at++;
    else if (text[at] === quote) {
      const style = quote === '"' ? 'double' : 'single';
      const raw = text.slice(start, at + 1);
      let value = raw.slice(1, -1);
      if (/[\\'\n]/.test(value)) {
        const token = {
          type: `${style}-quoted-scalar`,
          offset: 0,
          indent: 0,
          source: raw,
        } as const;
        let valid = true;
        const resolved = CST.resolveAsScalar(token, false, () => (valid = false)).value;
        if (valid) value = resolved;
        else source.report(line, say('base.invalid-escape'));
      }
      return { kind: 'scalar', style, text: value, start, end: at + 1, line };
    }
  }
  return undefined;
}

/** A `|` or `>` scalar whose header starts at `line.at`; reads the lines that belong to it. */
export function readBlockScalar(
  source: Source,
  line: SourceLine,
  parentIndent: number,
): YamlScalar {
  const header = /^\S+/.exec(source.content(line))?.[0] ?? '|';
  let end = line.at + header.length;
  let body = '';
  for (let row = source.lines[source.next]; row; row = source.lines[++source.next]) {
    const blank = row.at === row.end;
    if (!blank && row.indent <= parentIndent) break;
    if (!blank) end = row.end;
    const written = source.text.slice(row.start, row.end);
    body += `${written.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))}\n`;
  }
  const indent = Math.max(parentIndent, 0);
  const token: CST.BlockScalar = {
    type: 'block-scalar',
    offset: 0,
    indent,
    props: [{ type: 'block-scalar-header', offset: 0, indent, source: header }],
    source: body,
  };
  const { value } = CST.resolveAsScalar(token, false, () =>
    source.report(line.number, say('base.uneven-text-block')),
  );
  return { kind: 'scalar', style: 'block', text: value, start: line.at, end, line: line.number };
}
