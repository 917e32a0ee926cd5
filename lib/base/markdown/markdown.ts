import { slug } from '@/lib/base/text/spelling';
import { parseYaml } from '@/lib/base/yaml/parse';
import type { YamlDocument } from '@/lib/base/yaml/tree';
import { say } from '@/lib/contract/message';
import { oncePer } from '../memoize';
import { parseBlocks, type Block } from './parser';

export interface FrontMatter extends YamlDocument {
  /** Where its opening line starts. A comment or a title may stand above it. */
  start: number;
  bodyStart: number;
}

/** How far down the file front matter is looked for. */
const OPENING_WINDOW = 4096;
/** What a paste leaves in a text, and an editor does not show. */
export const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}\0-\b\x0e-\x1f\x7f-\x9f]/gu;
/** Three dashes, or what a slip or a word processor makes of them. */
const RULE = String.raw`(?:-{2,}|-?[–—][-–—]*)[^\S\r\n]*`;
const OPENING = new RegExp(String.raw`^[^\S\r\n]*${RULE}(?:\r\n?|\n)`, 'm');
const CLOSING = String.raw`^(?:${RULE}|\.\.\.[ \t]*)(?:\r\n?|\n|$)`;
const STARTS_WITH_KEY = /^(?:[ \t]*(?:#.*)?(?:\r\n|\r(?!\n)|\n))*[\w-]+\s?:/;
const USUAL_KEY = /^(name|type|description|brain|scope|context_tier)\s?:/im;

/** Whether this is only comments, headings and at most one other line, such as a title. */
function isPreamble(text: string): boolean {
  const lines = text.replace(/<!--[^]*?-->/g, '').split('\n');
  const others = lines.filter((line) => !/^\s*(#|\/\/|$)/.test(line));
  return others.length <= 1 && !/```|~~~|<!--/.test(others.join(''));
}

/** Where the closing line of front matter starts and ends. */
export function closingLine(text: string, from: number): [number, number] | undefined {
  const closing = new RegExp(CLOSING, 'gm');
  closing.lastIndex = from;
  const found = closing.exec(text);
  return found ? [found.index, closing.lastIndex] : undefined;
}

/** Where the front matter is, and its YAML, which is not parsed. */
export function findFrontMatter(text: string) {
  const head = text
    .slice(0, OPENING_WINDOW)
    .replace(INVISIBLE, (found) => ' '.repeat(found.length));
  const opening = OPENING.exec(head);
  if (!opening || !isPreamble(head.slice(0, opening.index))) return undefined;
  const start = opening.index;
  const from = start + opening[0].length;
  const closing = closingLine(text, from);
  const blankLine = closing ? -1 : text.slice(from).search(/\n\s*\n/);
  const unclosedEnd = blankLine === -1 ? text.length : from + blankLine + 1;
  const [end, bodyStart] = closing ?? [unclosedEnd, unclosedEnd];
  const yaml = text.slice(from, end);

  // Anywhere but at the very top, dashes are more often a rule between paragraphs.
  const isStandard = head.slice(0, from).trim() === '---';
  if (!isStandard && !(STARTS_WITH_KEY.test(yaml.slice(0, OPENING_WINDOW)) && USUAL_KEY.test(yaml)))
    return undefined;
  return { start, from, bodyStart, yaml, isClosed: !!closing };
}

/** Offsets and lines in the result count from the start of the whole text. */
export function parseFrontMatter(text: string): FrontMatter {
  const found = findFrontMatter(text);
  if (!found) return { root: undefined, problems: [], start: 0, bodyStart: 0 };
  const { start, from, bodyStart, yaml, isClosed } = found;
  const { root, problems } = parseYaml(text.slice(0, from).replace(/[^\r\n]/g, ' ') + yaml);
  if (!isClosed) problems.unshift({ line: 1, message: say('base.unclosed-front-matter') });
  return { root, problems, start, bodyStart };
}

export interface ProseLine {
  /** From 1. */
  line: number;
  /** Without its line end. */
  text: string;
  /** Only on the first line of a heading. */
  heading?: Block['heading'];
}

/** The lines that a reader sees as text: no front matter, code block, comment or underline. */
export function proseLines(text: string): ProseLine[] {
  const lines = text.split(/\r?\n/);
  return blocksOf(text).flatMap(({ kind, line, lastLine, heading }) => {
    if (kind === 'code' || kind === 'comment') return [];
    const own = lines.slice(line - 1, heading && lastLine > line ? lastLine - 1 : lastLine);
    return own.map((each, at) => ({
      line: line + at,
      text: each,
      heading: at ? undefined : heading,
    }));
  });
}

export interface Section {
  title: string;
  anchor: string;
  level: number;
  line: number;
  /** From the heading to the next heading of the same or a higher level. */
  start: number;
  end: number;
  /** Where the line after the heading starts. */
  bodyStart: number;
}

/** The blocks of a note, without its front matter. */
export function blocksOf(text: string): Block[] {
  const { start = 0, bodyStart = 0 } = findFrontMatter(text) ?? {};
  const blank = text.slice(start, bodyStart).replace(/[^\n]/g, ' ');
  return parseBlocks(text.slice(0, start) + blank + text.slice(bodyStart));
}

/** Every heading, with hashes or underlined. A repeated anchor gets `-1`, `-2`… */
export function parseSections(text: string): Section[] {
  const sections: Section[] = [];
  const open: Section[] = [];
  const seen = new Map<string, number>();

  for (const { heading, line, start, end: bodyStart } of blocksOf(text)) {
    if (!heading?.title) continue;
    const { level, title } = heading;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.end = start;
      open.pop();
    }
    const base = slug(title);
    const repeats = seen.get(base) ?? 0;
    seen.set(base, repeats + 1);
    const anchor = repeats ? `${base}-${repeats}` : base;
    const section = { title, anchor, level, line, start, bodyStart, end: text.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

const bare = (anchor: string) => anchor.replaceAll('-', '');

/** The first section of each anchor, under `#anchor` and under the anchor without hyphens. */
const indexOf = oncePer((sections: readonly Section[]) => {
  const index = new Map<string, Section>();
  for (const section of sections.toReversed())
    index.set(`#${section.anchor}`, section).set(bare(section.anchor), section);
  return index;
});

/** Tools disagree on whether punctuation becomes a hyphen, so the second try ignores hyphens. */
export function findSection(sections: readonly Section[], anchor: string): Section | undefined {
  const wanted = slug(anchor);
  const index = indexOf(sections);
  return index.get(`#${wanted}`) ?? index.get(bare(wanted));
}
