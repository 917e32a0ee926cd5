import { diff3Merge } from 'node-diff3';
import { keepLineEnds } from './diff';
import { lineEdits, type LineEdit } from './line-edits';

/** A stretch of a merge, as lines without their line ends. */
export type MergeRegion =
  | { kind: 'clean'; lines: string[] }
  | { kind: 'clash'; base: string[]; mine: string[]; theirs: string[] };

/** What node-diff3 compares: a new line by its text, or a run of the base's lines by identity. */
type Token = string | string[];

/**
 * A run of the base's lines that no edit starts or ends inside. `before` and `after` are empty
 * tokens. node-diff3 takes edits that touch for a clash, and these keep neighbours apart.
 */
interface Block {
  start: number;
  end: number;
  before: Token;
  lines: Token;
  after: Token;
}

function blocksOf(base: string[], edits: LineEdit[]): Block[] {
  const cuts = new Set([0, ...edits.flatMap(({ start, end }) => [start, end])]);
  cuts.delete(base.length);
  return [...cuts]
    .sort((a, b) => a - b)
    .map((start, index, starts) => {
      const end = starts[index + 1] ?? base.length;
      return { start, end, before: [], lines: base.slice(start, end), after: [] };
    });
}

function tokensOf(blocks: Block[], edits: LineEdit[]): Token[] {
  const insertedAt = (line: number) =>
    edits.find(({ start, end }) => start === line && end === line)?.lines ?? [];
  const tokens = blocks.flatMap(({ start, end, before, lines, after }) => {
    const edit = edits.find((each) => each.start < end && start < each.end);
    if (!edit) return [before, lines, after, ...insertedAt(end)];
    return [
      ...(edit.start === start ? [before, ...edit.lines] : []),
      ...(edit.end === end ? [after] : []),
    ];
  });
  return [...insertedAt(0), ...tokens];
}

/** Leaves out lines that the other side inserts too, as part of its edit of the next or previous line. */
function withoutRepeats(edits: LineEdit[], others: LineEdit[]): LineEdit[] {
  return edits.filter(({ start, end, lines }) => {
    const same = (part: string[]) => lines.every((line, index) => line === part[index]);
    const repeats = (other: LineEdit) =>
      other.start < other.end &&
      other.lines.length > lines.length &&
      ((other.start === start && same(other.lines)) ||
        (other.end === start && same(other.lines.slice(-lines.length))));
    return start < end || !others.some(repeats);
  });
}

/**
 * Lays two edits of `base` over each other. They clash where they change the same lines, or insert
 * at the same place, in different ways.
 *
 * node-diff3 gets blocks instead of lines, because its own comparison has no limit on its cost and
 * takes minutes on a long text whose lines repeat.
 */
export function mergeRegions(base: string, mine: string, theirs: string): MergeRegion[] {
  const lines = base.split(/\r?\n/);
  const myEdits = lineEdits(lines, mine.split(/\r?\n/));
  const theirEdits = lineEdits(lines, theirs.split(/\r?\n/));
  const blocks = blocksOf(lines, [...myEdits, ...theirEdits]);
  return diff3Merge<Token>(
    tokensOf(blocks, withoutRepeats(myEdits, theirEdits)),
    tokensOf(blocks, []),
    tokensOf(blocks, withoutRepeats(theirEdits, myEdits)),
  )
    .map(({ ok, conflict }): MergeRegion => {
      if (ok) return { kind: 'clean', lines: ok.flat() };
      const { o, a, b } = conflict;
      return { kind: 'clash', base: o.flat(), mine: a.flat(), theirs: b.flat() };
    })
    .filter((region) => region.kind === 'clash' || region.lines.length > 0);
}

/** Both edits in one text, with the line ends of `theirs`. Undefined when they clash. */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
  const regions = mergeRegions(base, mine, theirs);
  if (!regions.every((region) => region.kind === 'clean')) return undefined;
  return keepLineEnds(theirs, regions.flatMap(({ lines }) => lines).join('\n'));
}
