import { splitLines } from '@/lib/base/text/lines';
import { lineEdits } from './line-edits';

/** For each line of `after`, the position of the same line in `before`, if it is there. */
function origins(before: string[], after: string[]): (number | undefined)[] {
  const found: (number | undefined)[] = [];
  let next = 0;
  const last = { start: before.length, end: before.length, lines: [] };
  for (const { start, end, lines } of [...lineEdits(before, after), last]) {
    while (next < start) found.push(next++);
    found.length += lines.length;
    next = end;
  }
  return found;
}

const withoutLayout = (line: string) => line.replace(/[\s"\\]/g, '');
const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? '';

/**
 * Takes back a change of indents and quotes, from `original` to `tidied`, in a text that was edited
 * since. A three-way merge cannot, as the change may span every line. A line that is new since
 * gets the old indent of the nearest line above that it lines up with.
 */
export function restoreLayout(original: string, tidied: string, current: string): string {
  const [old, tidy, now] = [splitLines(original), splitLines(tidied), splitLines(current)];
  const inOld = origins(old.map(withoutLayout), tidy.map(withoutLayout));
  const inTidy = origins(tidy, now);
  const oldLine = (index: number) => old[inOld[index] ?? -1];
  // Each indent starts from its first use, for a line that has none like it above.
  const indents = new Map<string, string>();
  const learn = (index: number) => {
    const [line, was] = [tidy[index], oldLine(index)];
    if (line?.trim() && was) indents.set(indentOf(line), indentOf(was));
  };
  for (const index of [...tidy.keys()].reverse()) learn(index);
  return now
    .map((line, position) => {
      const index = inTidy[position];
      if (index === undefined) {
        const indent = indentOf(line);
        return (indents.get(indent) ?? indent) + line.slice(indent.length);
      }
      learn(index);
      return oldLine(index) ?? '';
    })
    .join('');
}
