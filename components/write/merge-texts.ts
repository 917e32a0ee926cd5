import { diffArrays } from 'diff';

/** Replaces the base's lines from `start` up to `end`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

const MAX_EDIT_LENGTH = 2000;

function editsOf(base: string[], text: string): Edit[] | undefined {
  const parts = diffArrays(base, text.split('\n'), { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return undefined;
  const edits: Edit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? position : position + value.length;
    if (added || removed) {
      const last = edits.at(-1);
      const lines = added ? value : [];
      if (last?.end === position) Object.assign(last, { end, lines: last.lines.concat(lines) });
      else edits.push({ start: position, end, lines });
    }
    position = end;
  }
  return edits;
}

/** Both sets of changes in one text, or null when they touch the same place. */
export function mergeTexts(base: string, mine: string, theirs: string): string | null {
  const lines = base.split('\n');
  const ours = editsOf(lines, mine);
  const others = editsOf(lines, theirs);
  if (!ours || !others) return null;
  const pieces: string[][] = [];
  let last: Edit | undefined;
  for (const edit of [...ours, ...others].sort((a, b) => a.start - b.start)) {
    if (JSON.stringify(edit) === JSON.stringify(last)) continue;
    if (last && (edit.start < last.end || edit.start === last.start)) return null;
    pieces.push(lines.slice(last?.end ?? 0, edit.start), edit.lines);
    last = edit;
  }
  return [...pieces, lines.slice(last?.end ?? 0)].flat().join('\n');
}
