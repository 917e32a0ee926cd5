import { lineEndOf } from '@/lib/base/text/lines';
import type { YamlCollection, YamlEntry } from './tree';

export function splice(text: string, start: number, end: number, insert = ''): string {
  return text.slice(0, start) + insert + text.slice(end);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Just before the line end. */
export function lineStop(text: string, offset: number): number {
  const newline = text.indexOf('\n', offset);
  if (newline === -1) return text.length;
  return text[newline - 1] === '\r' ? newline - 1 : newline;
}

/** White space as wide as what precedes `offset` on its line, a list item's dash included. */
export function indentAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), offset).replace(/\S/g, ' ');
}

export function indentUnit(text: string): string {
  return /^[ \t]+(?=[^\s#])/m.exec(text)?.[0] ?? '  ';
}

export function addLinesAfter(text: string, offset: number, lines: string[]): string {
  const stop = lineStop(text, offset);
  const lineEnd = lineEndOf(text);
  return splice(text, stop, stop, lines.map((line) => lineEnd + line).join(''));
}

export function addLineBefore(text: string, offset: number, line: string): string {
  const start = lineStart(text, offset);
  // The first item of a list within a list shares its line with the outer dash.
  if (text.slice(start, offset).trim())
    return splice(
      text,
      offset,
      offset,
      line.trimStart() + lineEndOf(text) + indentAt(text, offset),
    );
  return splice(text, start, start, line + lineEndOf(text));
}

/** The comment after an entry, with the spaces that align it. */
export function commentAfter(text: string, entry: YamlEntry): string {
  return /^\s+#.*/.exec(text.slice(entry.end, lineStop(text, entry.end)))?.[0] ?? '';
}

function separatorOf(text: string, { entries }: YamlCollection): string {
  const [first, second] = entries;
  const between = first && second ? text.slice(first.end, second.start) : '';
  if (/^,\s*$/.test(between)) return between;
  const onOwnLine = first && text.slice(lineStart(text, first.start), first.start).trim() === '';
  return onOwnLine ? `,${lineEndOf(text)}${indentAt(text, first.start)}` : ', ';
}

export function addInBrackets(
  text: string,
  flow: YamlCollection,
  source: string,
  before?: YamlEntry,
): string {
  const last = flow.entries.at(-1);
  if (before) return splice(text, before.start, before.start, source + separatorOf(text, flow));
  if (!last) return splice(text, flow.start + 1, flow.start + 1, source);
  return splice(text, last.end, last.end, separatorOf(text, flow) + source);
}

/** The exact inverse of adding the entry, in a block or in brackets. */
export function cutEntry(text: string, parent: YamlCollection, entry: YamlEntry): string {
  const index = parent.entries.indexOf(entry);
  const [previous, next] = [parent.entries[index - 1], parent.entries[index + 1]];
  if (parent.kind !== 'block') {
    const comments = (from: number, to: number) => text.slice(from, to).includes('#');
    if (next && !comments(entry.end, next.start)) return splice(text, entry.start, next.start);
    if (previous && !comments(previous.end, entry.start))
      return splice(text, previous.end, entry.end);
    return splice(
      text,
      entry.start,
      entry.end + (/^\s*,/.exec(text.slice(entry.end))?.[0].length ?? 0),
    );
  }
  const start = lineStart(text, entry.start);
  const stop = lineStop(text, entry.end);
  // The first key of a list item shares its line with the dash, which has to stay.
  if (text.slice(start, entry.start).trim()) return splice(text, entry.start, next?.start ?? stop);
  if (start === 0) return text.slice(stop).replace(/^\r?\n/, '');
  return splice(text, lineStop(text, start - 1), stop);
}
