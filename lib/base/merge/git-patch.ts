import type { Encoding } from '@/lib/base/text/encoding';
import { splitLines } from '@/lib/base/text/lines';
import { spanningEdit } from './line-edits';

/** Lines of context above and below, most first. Git takes a hunk with none below for a file's end. */
const CONTEXTS = [
  [3, 3],
  [1, 1],
  [0, 1],
] as const;

// In English: git reads it.
const marked = (sign: string) => (line: string) =>
  line.endsWith('\n') ? sign + line : `${sign}${line}\n\\ No newline at end of file\n`;

/**
 * One change of a text, as a patch that `git apply` takes. `before` may lack parts of the file on
 * disk, and the patch quotes nothing else. Undefined when no such patch would fit that file.
 */
export function gitPatch(
  path: string,
  before: string,
  after: string,
  onDisk: { text: string; encoding: Encoding },
): string | undefined {
  const { charset, bom, bareCr, damage } = onDisk.encoding;
  if (bareCr || charset.startsWith('utf-16')) return undefined;
  const opening = bom ? '\ufeff' : '';
  const [old, next] = [splitLines(opening + before), splitLines(opening + after)];
  const { start, end, lines: added } = spanningEdit(old, next);
  const removed = old.slice(start, end);

  for (const [linesAbove, linesBelow] of CONTEXTS) {
    const above = old.slice(Math.max(0, start - linesAbove), start);
    const below = old.slice(end, end + linesBelow);
    const quoted = [...above, ...removed, ...below];
    const fitsOnce = `\n${opening}${onDisk.text}`.split(`\n${quoted.join('')}`).length === 2;
    const hunk = [
      ...above.map(marked(' ')),
      ...removed.map(marked('-')),
      ...added.map(marked('+')),
      ...below.map(marked(' ')),
    ].join('');
    // The patch is UTF-8, which has only ASCII in common with other bytes.
    const sameBytes = (charset === 'utf-8' && !damage) || !/[^\0-\x7f]/.test(hunk);
    if (!fitsOnce || !sameBytes) continue;
    const line = start - above.length + 1;
    const length = quoted.length - removed.length + added.length;
    const name = path.includes(' ') ? `${path}\t` : path;
    return `--- a/${name}\n+++ b/${name}\n@@ -${line},${quoted.length} +${line},${length} @@\n${hunk}`;
  }
  return undefined;
}
