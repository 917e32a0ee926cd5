import { splitLines } from '@/lib/base/text/lines';
import { slug } from '@/lib/base/text/spelling';
import { parseYaml } from '@/lib/base/yaml/parse';
import type { YamlDocument } from '@/lib/base/yaml/tree';

export interface FrontMatter extends YamlDocument {
  bodyStart: number;
}

/** Offsets and lines in the result count from the start of the whole text. */
export function parseFrontMatter(text: string): FrontMatter {
  const opening = /^\s*---[ \t]*\r?\n/.exec(text)?.[0];
  if (!opening) return { root: undefined, problems: [], bodyStart: 0 };
  const closing = /^(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/gm;
  closing.lastIndex = opening.length;
  const close = closing.exec(text);
  if (close) return { ...parseYaml(text.slice(0, close.index)), bodyStart: closing.lastIndex };

  const blankLine = text.slice(opening.length).search(/\n\s*\n/);
  const bodyStart = blankLine === -1 ? text.length : opening.length + blankLine + 1;
  const { root, problems } = parseYaml(text.slice(0, bodyStart));
  const unclosed = {
    line: 1,
    message: 'The front matter is never closed. End it with a --- line.',
  };
  return { root, problems: [unclosed, ...problems], bodyStart };
}

export interface Section {
  title: string;
  anchor: string;
  level: number;
  line: number;
  /** From the heading to the next heading of the same or a higher level. */
  start: number;
  end: number;
}

/** Every heading outside front matter and code fences. A repeated anchor gets `-1`, `-2`… */
export function parseSections(text: string): Section[] {
  const { bodyStart } = parseFrontMatter(text);
  const sections: Section[] = [];
  const open: Section[] = [];
  const seen = new Map<string, number>();
  let fence: string | undefined;
  let offset = 0;

  for (const [index, line] of splitLines(text).entries()) {
    const start = offset;
    offset += line.length;
    if (start < bodyStart) continue;
    const [, marks, info] = /^\s*(`{3,}|~{3,})(.*)/.exec(line) ?? [];
    if (marks && !fence && !info?.includes('`')) fence = marks;
    else if (fence && marks?.startsWith(fence) && !info?.trim()) fence = undefined;
    const [, hashes, heading] = (!fence && /^ {0,3}(#{1,6})[ \t]+(\S.*)/.exec(line)) || [];
    if (!hashes || !heading) continue;

    const level = hashes.length;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.end = start;
      open.pop();
    }
    const title = heading.trim().replace(/ #+$/, '');
    const base = slug(title);
    const repeats = seen.get(base) ?? 0;
    seen.set(base, repeats + 1);
    const anchor = repeats ? `${base}-${repeats}` : base;
    const section = { title, anchor, level, line: index + 1, start, end: text.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

const bare = (anchor: string) => anchor.replaceAll('-', '');
const anchorIndexes = new WeakMap<readonly Section[], Map<string, Section>>();

/** The first section of each anchor, under `#anchor` and under the anchor without hyphens. */
function indexOf(sections: readonly Section[]): Map<string, Section> {
  const known = anchorIndexes.get(sections);
  if (known) return known;
  const index = new Map<string, Section>();
  for (const section of sections.toReversed())
    index.set(`#${section.anchor}`, section).set(bare(section.anchor), section);
  anchorIndexes.set(sections, index);
  return index;
}

/** Tools disagree on whether punctuation becomes a hyphen, so the second try ignores hyphens. */
export function findSection(sections: readonly Section[], anchor: string): Section | undefined {
  const wanted = slug(anchor);
  const index = indexOf(sections);
  return index.get(`#${wanted}`) ?? index.get(bare(wanted));
}
