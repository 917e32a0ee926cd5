import { regionsOfConflict, resolveClashes } from '@/lib/base/merge/clashes';
import { keepLineEnds } from '@/lib/base/merge/diff';
import { mergeTexts } from '@/lib/base/merge/merge';

/** A file's text on both sides of an edit. Null where there was no file. */
export interface Edit {
  before: string | null;
  after: string | null;
}

const linesOf = (text: string) => text.split(/\r?\n/).flatMap((line) => line.trim() || []);

/** How many more times each line stands in `text` than in `other`. */
function surplus(text: string, other: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of linesOf(text)) counts.set(line, (counts.get(line) ?? 0) + 1);
  for (const line of linesOf(other)) counts.set(line, (counts.get(line) ?? 0) - 1);
  return counts;
}

/** Whether nothing of the edit is left in `text`. One that was only built upon is not lost. */
export function isLost({ before, after }: Edit, text: string | null): boolean {
  if (after === null || text === null) return after !== text && before !== after;
  const base = before ?? '';
  const [edited, now] = [surplus(after, base), surplus(text, base)];
  const changed = [...edited].filter(([, count]) => count !== 0);
  const added = changed.filter(([, count]) => count > 0);
  if (added.length > 0) return added.every(([line]) => (now.get(line) ?? 0) <= 0);
  if (changed.length > 0) return changed.every(([line]) => (now.get(line) ?? 0) >= 0);
  // It only moved lines, as from one layer of a manifest to another.
  const merged = mergeTexts(base, after, text);
  return merged !== undefined && linesOf(merged).join('\n') !== linesOf(text).join('\n');
}

/**
 * The edit made again in `text`. Lines that both sides added at one place are all kept. Where both
 * changed the same lines, the edit wins, and `replaces` says so.
 */
export function applyAgain({ before, after }: Edit, text: string | null) {
  if (text === null) return { text: after, clashes: false, replaces: false };
  if (after === null) {
    // What has the name of a deleted file now may be another file.
    const isOther = linesOf(text).join('\n') !== linesOf(before ?? '').join('\n');
    return { text: after, clashes: isOther, replaces: isOther };
  }
  if (before === null) return { text: after, clashes: true, replaces: true };
  const regions = regionsOfConflict(before, after, text);
  const clashes = regions.filter((region) => region.kind === 'clash');
  const resolved = resolveClashes(regions, ({ base }) => (base.length === 0 ? 'both' : 'mine'));
  return {
    text: keepLineEnds(text, resolved),
    clashes: clashes.length > 0,
    replaces: clashes.some(({ base }) => base.length > 0),
  };
}
