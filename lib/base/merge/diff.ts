import { diffArrays, structuredPatch } from 'diff';
import { lineEndOf, splitLines } from '@/lib/base/text/lines';
import type { Diff } from '@/lib/contract/write';

/** A diff's cost grows with the square of this. Past it, two texts count as wholly different. */
const maxEditLength = 2000;

function linesOf(text: string): string[] {
  return splitLines(text).map((line) => line.replace(/\r?\n$/, ''));
}

export function diffTexts(path: string, before: string | null, after: string | null): Diff {
  const [from, to] = [linesOf(before ?? ''), linesOf(after ?? '')];
  const joined = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  const hunks = structuredPatch(path, path, joined(from), joined(to), '', '', {
    context: 3,
    maxEditLength,
  })?.hunks ?? [
    {
      oldStart: 1,
      oldLines: from.length,
      newStart: 1,
      newLines: to.length,
      lines: [...from.map((line) => `-${line}`), ...to.map((line) => `+${line}`)],
    },
  ];
  const count = (sign: string) =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
  return {
    path,
    kind: before === null ? 'created' : after === null ? 'deleted' : 'changed',
    patch: hunks
      .map(
        (hunk) =>
          `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}`,
      )
      .join('\n'),
    added: count('+'),
    removed: count('-'),
  };
}

interface Replacement {
  start: number;
  end: number;
  lines: string[];
}

function replacements(base: string[], other: string[]): Replacement[] | undefined {
  const found: Replacement[] = [];
  let at = 0;
  const parts = diffArrays(base, other, { maxEditLength });
  for (const { added, removed, value } of parts ?? []) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const last = found.at(-1);
    if (last?.end === start) Object.assign(last, { end: at, lines: added ? value : last.lines });
    else found.push({ start, end: at, lines: added ? value : [] });
  }
  return parts && found;
}

/**
 * Applies the edit that leads from `base` to `edited` to `current`, which has moved on from `base`
 * too. Undefined when the two touch the same lines.
 */
export function carryEdit(base: string, edited: string, current: string): string | undefined {
  const lines = linesOf(base);
  const ours = replacements(lines, linesOf(edited));
  const theirs = replacements(lines, linesOf(current));
  if (!ours || !theirs) return undefined;
  const clash = (a: Replacement, b: Replacement) =>
    (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
  if (ours.some((a) => theirs.some((b) => clash(a, b)))) return undefined;
  const lastFirst = [...ours, ...theirs].sort((a, b) => b.start - a.start || b.end - a.end);
  const merged = lastFirst.reduce(
    (result, { start, end, lines: inserted }) => [
      ...result.slice(0, start),
      ...inserted,
      ...result.slice(end),
    ],
    lines,
  );
  return keepLineEnds(current, merged.join('\n') + (current.endsWith('\n') ? '\n' : ''));
}

/** Gives a text sent with LF the line ends of the file that it replaces, line for line. */
export function keepLineEnds(original: string, edited: string): string {
  if (!original.includes('\r\n') || edited.includes('\r')) return edited;
  const usual = (line: string) => line.replace('\n', lineEndOf(original));
  const parts = diffArrays(splitLines(original), splitLines(edited), {
    maxEditLength,
    comparator: (old, line) => old.replace('\r\n', '\n') === line,
  });
  if (!parts) return splitLines(edited).map(usual).join('');
  const kept = splitLines(original);
  return parts
    .flatMap(({ added, removed, value }) => {
      if (added) return value.map(usual);
      const lines = kept.splice(0, value.length);
      return removed ? [] : lines;
    })
    .join('');
}
