import type { StateInline } from 'markdown-it';
import type { YamlScalar } from '@/lib/base/yaml/tree';
import type { LinkKind } from '@/lib/contract/views/files';
import { everyNode } from '../yaml/tree';
import { addressOf, WIKI_LINK } from './address';
import { blocksOf, findFrontMatter, parseFrontMatter } from './markdown';
import { parserWith } from './parser';

export interface Link {
  kind: LinkKind;
  target: string;
  line: number;
  /** Where the target is spelled in the text, without its heading, its label or its quotes. */
  start: number;
  end: number;
  /** It shows its target: `![](path)`, `![[name]]` or a tag's `src`. */
  isEmbed?: boolean;
  /** It is the value of a tag's `src` or `href`. */
  isHtml?: boolean;
  /** Only in a definition, `[label]: path`: its label, and where that is spelled. */
  label?: { text: string; start: number; end: number };
  /** Only in front matter: the YAML value that holds it, whose style says what must be escaped. */
  scalar?: YamlScalar;
}

type Found = Omit<Link, 'target' | 'line'>;

/** A piece of text that is being read, and where it starts in its note. */
type Reading = { source: string; offset: number; found: Found[] };

const WIKI_LINK_HERE = new RegExp(WIKI_LINK.source, 'y');
const TAG = /<(?:a|img|audio|video|source)\s(?:[^<>"']|"[^<"]*"|'[^<']*'){1,2000}>/iy;
const ATTRIBUTE = /([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?/dg;
const LABEL = /\[((?:\\[^]|[^\\\]])+)\]:/d;
const PLAIN = /[^\\`[\]!<]+/y;
const LONGEST_TARGET = 1000;

const parser = parserWith('escape');
const { helpers, utils } = parser;

/** The address that follows `from` after any white space, without its angle brackets. */
function destinationAt(source: string, from: number): Found {
  let start = from;
  while (/\s/.test(source[start] ?? '')) start++;
  const { ok, pos } = helpers.parseLinkDestination(source, start, source.length);
  const bracket = Number(source[start] === '<');
  return { kind: 'path', start: start + bracket, end: ok ? pos - bracket : start };
}

type Rule = (state: StateInline, silent: boolean) => boolean;

/** Adds a rule, and notes where the links are in what it reads: the library keeps no positions. */
function locate(name: string, rule: Rule, linksIn: (state: StateInline, from: number) => Found[]) {
  parser.inline.ruler.push(`located-${name}`, (state, silent) => {
    const from = state.pos;
    if (!rule(state, silent)) return false;
    const { source, offset, found } = state.env as Reading;
    // The description of an image is read as a text of its own, and holds no link.
    if (silent || state.src !== source) return true;
    for (const link of linksIn(state, from))
      found.push({ ...link, start: offset + link.start, end: offset + link.end });
    return true;
  });
}

function libraryRule(name: string): Rule {
  const rule = parserWith(name).disable('text').inline.ruler.getRules('')[0];
  if (!rule) throw new Error(`markdown-it has no rule "${name}".`);
  return rule;
}

function patternRule(pattern: RegExp): Rule {
  return (state) => {
    pattern.lastIndex = state.pos;
    if (!pattern.test(state.src)) return false;
    state.pos = Math.min(pattern.lastIndex, state.posMax);
    return true;
  };
}

// The library's rule for plain text stops at every sign, and keeps the words.
parser.inline.ruler.at('text', patternRule(PLAIN));

locate('code', libraryRule('backticks'), ({ src, pos }, from) => {
  let ticks = 0;
  while (src[from + ticks] === '`') ticks++;
  return [{ kind: 'code', start: from + ticks, end: pos - ticks }];
});
for (const name of ['link', 'image'])
  locate(name, libraryRule(name), (state, from) => {
    const isEmbed = name === 'image';
    const labelEnd = helpers.parseLinkLabel(state, from + Number(isEmbed), false);
    return [{ ...destinationAt(state.src, labelEnd + 2), isEmbed }];
  });
const wikiRule = patternRule(WIKI_LINK_HERE);
// While the end of a label is sought, these brackets are part of the label.
locate(
  'name',
  (state, silent) => !silent && wikiRule(state, silent),
  ({ src, pos }, from) => [
    { kind: 'name', start: from + 2, end: pos - 2, isEmbed: src[from - 1] === '!' },
  ],
);
locate('tag', patternRule(TAG), ({ src, pos }, from) =>
  [...src.slice(from, pos).matchAll(ATTRIBUTE)].flatMap(({ 1: name = '', indices }): Found[] => {
    const [start = 0, end = 0] = indices?.[2] ?? indices?.[3] ?? indices?.[4] ?? [];
    const isEmbed = /^src$/i.test(name);
    if (!isEmbed && !/^href$/i.test(name)) return [];
    return [{ kind: 'path', start: from + start, end: from + end, isEmbed, isHtml: true }];
  }),
);

function inlineLinks(source: string, offset: number): Found[] {
  if (!/[[`<]/.test(source)) return [];
  const reading: Reading = { source, offset, found: [] };
  const state = new parser.inline.State(source, parser, reading, []);
  const push = state.push.bind(state);
  // Only positions are wanted, and a long paragraph's tokens would fill the memory.
  state.push = (...token) => ((state.tokens.length = state.tokens_meta.length = 0), push(...token));
  parser.inline.tokenize(state);
  return reading.found.sort((a, b) => a.start - b.start);
}

function definedLink(source: string, offset: number): Found[] {
  const [from = 0, to = 0] = LABEL.exec(source)?.indices?.[1] ?? [];
  const { start, end } = destinationAt(source, to + 2);
  const label = { text: source.slice(from, to), start: offset + from, end: offset + to };
  return [{ kind: 'path', start: offset + start, end: offset + end, label }];
}

/** Read from the text, since `up: [[oven]]` is a link to people and two lists to YAML. */
function frontMatterLinks(text: string): Found[] {
  const { yaml = '', from = 0 } = findFrontMatter(text) ?? {};
  const found = [...yaml.matchAll(/.+/g)].flatMap((line) =>
    inlineLinks(line[0], from + line.index),
  );
  if (found.length === 0) return [];
  const scalars = everyNode(parseFrontMatter(text).root).filter((node) => node.kind === 'scalar');
  let at = 0;
  return found.map((link) => {
    while ((scalars[at]?.end ?? Infinity) <= link.start) at++;
    const scalar = scalars[at];
    return scalar && scalar.start <= link.start ? { ...link, scalar } : link;
  });
}

function addressIn(written: string, { kind, scalar }: Found) {
  const address = addressOf(kind, written);
  if (!address) return undefined;
  // The `#` of `&#39;` starts no heading.
  const length = kind === 'path' ? written.search(/(?<!&)#|$/) : address.length;
  let plain = written;
  if (scalar?.style === 'single') plain = plain.replaceAll("''", "'");
  if (scalar?.style === 'double') plain = plain.replace(/\\(["\\])/g, '$1');
  if (kind === 'path') plain = plain.replace(/&#?\w+;/g, (entity) => utils.unescapeAll(entity));
  return { target: plain === written ? address.target : addressOf(kind, plain)?.target, length };
}

/**
 * The links of a note, in order: `[label](path)`, `[label]: path`, `[[name]]`, a tag's `src` or
 * `href`, and paths in backticks. A block of code holds none.
 */
export function parseLinks(text: string): Link[] {
  const inBody = blocksOf(text).flatMap(({ kind, start, end }) => {
    if (kind === 'code') return [];
    return (kind === 'definition' ? definedLink : inlineLinks)(text.slice(start, end), start);
  });
  const all = [...frontMatterLinks(text), ...inBody].sort((a, b) => a.start - b.start);
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return all.flatMap((link) => {
    const written = text.slice(link.start, Math.max(link.start, link.end));
    if (written.length > LONGEST_TARGET || written.includes('\n')) return [];
    const { target, length = 0 } = addressIn(written, link) ?? {};
    for (; lineEnd !== -1 && lineEnd < link.start; line++)
      lineEnd = text.indexOf('\n', lineEnd + 1);
    return target ? [{ ...link, target, line, end: link.start + length }] : [];
  });
}
