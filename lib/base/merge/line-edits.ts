import { diffArrays } from 'diff';

/** Replaces the lines from `start` up to `end`, which is excluded. */
export interface LineEdit {
  start: number;
  end: number;
  lines: string[];
}

const MAX_CHANGED_LINES = 2000;
const MAX_COMPARISONS = 20_000_000;

/** How many changed lines a diff looks for. At worst, it compares every line once for each. */
export function editBudget(before: string[], after: string[]): number {
  const length = Math.max(before.length, after.length);
  return Math.min(MAX_CHANGED_LINES, Math.ceil(MAX_COMPARISONS / length));
}

/** Past the budget, everything from the first changed line to the last counts as one edit. */
export function lineEdits(before: string[], after: string[]): LineEdit[] {
  const parts = diffArrays(before, after, { maxEditLength: editBudget(before, after) });
  if (!parts) return [spanningEdit(before, after)];
  const edits: LineEdit[] = [];
  let end = 0;
  for (const { added, removed, value } of parts) {
    const start = end;
    if (!added) end += value.length;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    const lines = added ? value : [];
    if (last?.end === start) Object.assign(last, { end, lines: last.lines.concat(lines) });
    else edits.push({ start, end, lines });
  }
  return edits;
}

/** One edit, from the first line that differs to the last. */
export function spanningEdit(before: string[], after: string[]): LineEdit {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head] === after[head]) head++;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start: head, end: before.length - tail, lines: after.slice(head, after.length - tail) };
}
