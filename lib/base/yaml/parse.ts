import { say } from '@/lib/contract/message';
import { FlowReader, PLACEHOLDER } from './flow';
import { plainScalar, readBlockScalar, readQuoted } from './scalars';
import { LimitExceeded, Source, type SourceLine } from './source';
import type { YamlCollection, YamlDocument, YamlEntry, YamlNode, YamlScalar } from './tree';

const ITEM = /^-(?:\s+|$)/;
const KEY = /^("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s"'[{#](?:[^:#]|:(?=\S)|(?<=\S)#)*):(?:\s+|$)/;
const CRAMPED_ITEM = /^-(?=\S)/;
const CRAMPED_KEY = /^([\w-]+):(?=\S)/;
const NOTHING_MORE = /^\s*(#|$)/;
/** Keys are short. Looking no further keeps a huge line from exhausting the regex engine. */
const KEY_WINDOW = 1024;

/**
 * Reads YAML as its author meant it, with source ranges for editing in place. The `yaml` package
 * garbles what follows a mistake, so structure is read here, by indentation, and only scalars are
 * left to it. Never throws: mistakes become problems.
 */
export function parseYaml(text: string): YamlDocument {
  const source = new Source(text);
  try {
    const first = source.peek();
    const root = first && readNode(source, first, -1, 0);
    const stray = source.peek();
    if (!stray) return { root, problems: source.problems };
    // A title or other prose above the data: read on from the next line.
    source.report(first?.number ?? 1, say('base.stray-line'));
    return { root: readBlock(source, stray, -1, 1), problems: source.problems };
  } catch (error) {
    if (error instanceof LimitExceeded) return { root: undefined, problems: [error.problem] };
    throw error;
  }
}

function head(source: Source, line: SourceLine): string {
  return source.text.slice(line.at, Math.min(line.end, line.at + KEY_WINDOW));
}

function startsEntry(source: Source, line: SourceLine): boolean {
  const content = head(source, line);
  return ITEM.test(content) || KEY.test(content);
}

function advance(line: SourceLine, length: number): void {
  line.at += length;
  line.indent += length;
}

function readNode(source: Source, line: SourceLine, parentIndent: number, depth: number): YamlNode {
  const cramped = line.at === line.start + line.indent && /^-[a-z]/i.test(head(source, line));
  return startsEntry(source, line) || cramped
    ? readBlock(source, line, parentIndent, depth + 1)
    : readInline(source, line, parentIndent, depth);
}

function readBlock(
  source: Source,
  first: SourceLine,
  parentIndent: number,
  depth: number,
): YamlCollection {
  source.checkDepth(depth, first.number);
  const { indent, at: start } = first;
  const entries: YamlEntry[] = [];
  const keys = new Set<string>();
  let mixed = false;

  for (let line = source.peek(); line; line = source.peek()) {
    // A list may sit at the very indentation of its key.
    const belongs =
      indent === parentIndent
        ? line.indent > indent || (line.indent === indent && ITEM.test(head(source, line)))
        : line.indent > parentIndent;
    if (!belongs) break;
    const aligned = line.indent === indent;
    const entry = readEntry(source, line, depth);
    if (!entry) continue;

    if (!aligned) source.report(entry.line, say('base.misaligned-line'));
    if (entry.key !== undefined && keys.has(entry.key)) {
      source.report(entry.line, say('base.repeated-key'), true);
    }
    if (entry.key !== undefined) keys.add(entry.key);
    if (!mixed && entries[0] && (entries[0].key === undefined) !== (entry.key === undefined)) {
      mixed = true;
      const mixedBlock = say('base.mixed-block');
      source.report(entry.line, say('base.mixed-block-remedy', { mixedBlock }));
    }
    entries.push(entry);
  }
  return { kind: 'block', entries, start, end: entries.at(-1)?.end ?? start, line: first.number };
}

function readEntry(source: Source, line: SourceLine, depth: number): YamlEntry | undefined {
  const { at: start, indent, number } = line;
  const content = head(source, line);
  let match = ITEM.exec(content) ?? KEY.exec(content);
  if (!match) {
    match = CRAMPED_ITEM.exec(content) ?? CRAMPED_KEY.exec(content);
    const message = match ? say('base.no-space-after-dash') : say('base.stray-line-ignored');
    source.report(number, message, match !== null);
  }
  if (!match) {
    source.next++;
    return undefined;
  }
  const written = match[1]?.trimEnd();
  const key = /^["']/.test(written ?? '')
    ? readQuoted(source, start, line.end, number)?.text
    : written;
  const markEnd = start + match[0].trimEnd().length;
  advance(line, match[0].length);

  const valueStart = line.at;
  const node = readValue(source, line, { indent, markEnd, isItem: key === undefined }, depth);
  if (node.start >= markEnd) return { key, node, start, end: node.end, line: number };
  const end = valueStart + (/^\S*/.exec(source.text.slice(valueStart, line.end))?.[0].length ?? 0);
  return { key, node, start, end, line: number, aliased: true };
}

interface Owner {
  indent: number;
  /** Just after the entry's dash or colon. */
  markEnd: number;
  isItem: boolean;
}

function readValue(source: Source, line: SourceLine, owner: Owner, depth: number): YamlNode {
  const property = /^(?:&([\w-]+)|!!\w+)(?:\s+|$)/.exec(head(source, line));
  if (property) {
    source.checkDepth(depth + 1, line.number);
    advance(line, property[0].length);
    const read = () => readValue(source, line, owner, depth + 1);
    return property[1] ? source.anchor(property[1], read) : read();
  }
  if (!NOTHING_MORE.test(head(source, line))) {
    return (owner.isItem ? readNode : readInline)(source, line, owner.indent, depth);
  }
  source.next++;
  const below = source.peek();
  if (below && below.indent > owner.indent) return readNode(source, below, owner.indent, depth);
  if (below?.indent === owner.indent && !owner.isItem && ITEM.test(head(source, below))) {
    return readBlock(source, below, owner.indent, depth + 1);
  }
  return plainScalar('', owner.markEnd, line.number);
}

/** How far a quoted or bracketed value may run: over the lines indented under its owner. */
function reach(source: Source, line: SourceLine, parentIndent: number): number {
  let end = line.end;
  for (let index = line.number, row; (row = source.lines[index]); index++) {
    const neutral = row.at === row.end || '#]}'.includes(source.text.charAt(row.at));
    if (!neutral && row.indent <= parentIndent) break;
    end = row.end;
  }
  return end;
}

function readInline(
  source: Source,
  line: SourceLine,
  parentIndent: number,
  depth: number,
): YamlNode {
  const content = source.content(line);
  source.next = line.number;
  if (/^[|>][-+\d]{0,2}\s*(#|$)/.test(content)) return readBlockScalar(source, line, parentIndent);

  PLACEHOLDER.lastIndex = 0;
  if (/^["'[{]/.test(content) && !PLACEHOLDER.test(content)) {
    const limit = reach(source, line, parentIndent);
    const node = /^["']/.test(content)
      ? readQuoted(source, line.at, limit, line.number)
      : new FlowReader(source, line, limit).collection(depth + 1);
    const last = node && source.lineAt(node.end, line);
    if (last && NOTHING_MORE.test(source.text.slice(node.end, last.end))) {
      source.next = last.number;
      return node;
    }
    source.report(line.number, say('base.partly-quoted-value'));
    const plain = readPlain(source, line, parentIndent);
    return node ? plain : { ...plain, text: plain.text.slice(1) };
  }

  const plain = readPlain(source, line, parentIndent);
  const aliased = content.startsWith('*') && source.alias(plain.text.slice(1), line.number);
  if (aliased) return aliased;
  if (/:\s|^[*@`]/.test(plain.text)) {
    source.report(line.number, say('base.value-needs-quotes'), true);
  }
  return plain;
}

function uncommented(source: Source, line: SourceLine): string {
  const content = source.content(line);
  const comment = content.search(/\s#/);
  return (comment === -1 ? content : content.slice(0, comment)).trimEnd();
}

function readPlain(source: Source, line: SourceLine, parentIndent: number): YamlScalar {
  const scalar = plainScalar(uncommented(source, line), line.at, line.number);
  let previous = line;
  for (let row = source.peek(); row && row.indent > parentIndent; row = source.peek()) {
    if (startsEntry(source, row)) break;
    const more = uncommented(source, row);
    scalar.text += ('\n'.repeat(row.number - previous.number - 1) || ' ') + more;
    scalar.end = row.at + more.length;
    previous = row;
    source.next++;
  }
  return scalar;
}
