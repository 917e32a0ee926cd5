import { splitLines } from '@/lib/base/text/lines';

type LinkKind = 'path' | 'name' | 'code';

export interface Address {
  /** The path or the name, decoded. Empty for a heading of the same note. */
  target: string;
  heading: string | undefined;
  /** How many characters spell the target. */
  length: number;
}

export interface Link {
  kind: LinkKind;
  target: string;
  line: number;
  /** Where the target is spelled in the text, without its heading or its label. */
  start: number;
  end: number;
}

export const WIKI_LINK = /\[\[([^[\]\n]{1,500})\]\]/g;
const CODE = /(?<!`)(?<ticks>`{1,3})(?<code>[^`\n]{1,1000})\k<ticks>(?!`)/;
const DESTINATION = String.raw`<[^<>\n]{1,500}>|(?:[^\s()<]|\([^\s()]{0,80}\)){1,500}`;
const LINK = new RegExp(
  [
    CODE.source,
    String.raw`(?<!\\)\[\[(?<name>[^[\]\n]{1,500})\]\]`,
    String.raw`\]\( {0,9}(?<inline>${DESTINATION})(?=\)| {1,9}[)"'(])`,
    String.raw`^ {0,3}\[(?!\^)[^[\]\n]{1,200}\]:[ \t]*(?<defined>${DESTINATION})(?=\s*$|\s+["'(])`,
  ].join('|'),
  'dg',
);

function decoded(text: string): string {
  const plain = text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** What a link points at. Undefined for a URL, and for code that is no path. */
export function addressOf(kind: LinkKind, written: string): Address | undefined {
  const address = kind === 'name' ? written.replace(/\\?\|.*/, '') : written;
  const [spelled = '', ...headings] = address.split('#');
  const read = kind === 'path' ? decoded : (text: string) => text.trim();
  if (kind !== 'name' && /^([a-z][a-z\d+.-]*:|\/\/)/i.test(spelled)) return undefined;
  if (kind === 'code' && !/[^/]\.\w{1,8}$/.test(spelled)) return undefined;
  const heading = headings.at(-1);
  return { target: read(spelled), heading: heading && read(heading), length: spelled.length };
}

/** The links of a note: `[label](path)`, `[[name]]` and paths in backticks, outside code fences. */
export function parseLinks(text: string): Link[] {
  const links: Link[] = [];
  let fence: string | undefined;
  let offset = 0;
  for (const [index, line] of splitLines(text).entries()) {
    const lineStart = offset;
    offset += line.length;
    if (!/[[\]`~]/.test(line)) continue;
    const [, marks, info] = /^[\s>]*(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (marks && !fence && !info?.includes('`')) fence = marks;
    else if (fence && marks?.startsWith(fence) && !info?.trim()) fence = undefined;
    if (fence) continue;
    for (const { indices } of line.matchAll(LINK)) {
      const { code, name, inline, defined } = indices?.groups ?? {};
      const [from = 0, to = 0] = code ?? name ?? inline ?? defined ?? [];
      const kind = code ? 'code' : name ? 'name' : 'path';
      const bracket = Number(kind === 'path' && line[from] === '<');
      const address = addressOf(kind, line.slice(from + bracket, to - bracket));
      if (!address?.target) continue;
      const start = lineStart + from + bracket;
      const { target, length } = address;
      links.push({ kind, target, line: index + 1, start, end: start + length });
    }
  }
  return links;
}
