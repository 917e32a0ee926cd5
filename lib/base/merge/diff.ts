import { structuredPatch } from 'diff';
import { lineEndOf, splitLines } from '@/lib/base/text/lines';
import type { Diff } from '@/lib/contract/write';
import { editBudget, lineEdits } from './line-edits';

function linesOf(text: string): string[] {
  return splitLines(text).map((line) => line.replace(/\r?\n$/, ''));
}

export function diffTexts(path: string, before: string | null, after: string | null): Diff {
  const [from, to] = [linesOf(before ?? ''), linesOf(after ?? '')];
  const joined = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  const hunks = structuredPatch(path, path, joined(from), joined(to), '', '', {
    context: 3,
    maxEditLength: editBudget(from, to),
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

/** Gives a text sent with LF the line ends of the file that it replaces, line for line. */
export function keepLineEnds(original: string, edited: string): string {
  if (!original.includes('\r\n') || edited.includes('\r\n')) return edited;
  const lineEnd = lineEndOf(original);
  const kept = splitLines(original);
  const edits = lineEdits(splitLines(original.replaceAll('\r\n', '\n')), splitLines(edited));
  const pieces = edits.map(
    ({ start, lines }, index) =>
      kept.slice(edits[index - 1]?.end, start).join('') + lines.join('').replaceAll('\n', lineEnd),
  );
  return pieces.join('') + kept.slice(edits.at(-1)?.end).join('');
}
