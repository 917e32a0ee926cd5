/** The first `most` items that are wanted. It looks no further than those. */
export function firstOf<T>(items: Iterable<T>, most: number, wanted: (item: T) => unknown): T[] {
  const found: T[] = [];
  for (const item of items) if (wanted(item) && found.push(item) >= most) break;
  return found;
}

/** Adds a few items to a long list that is newest first. Only the part that they fall in is sorted. */
export function mergeNewestFirst<T>(
  few: readonly T[],
  many: readonly T[],
  timeOf: (item: T) => number,
): T[] {
  const oldest = few.reduce((least, item) => Math.min(least, timeOf(item)), Infinity);
  const older = many.findIndex((item) => timeOf(item) <= oldest);
  const split = older === -1 ? many.length : older;
  return few
    .concat(many.slice(0, split))
    .sort((a, b) => timeOf(b) - timeOf(a))
    .concat(many.slice(split));
}
