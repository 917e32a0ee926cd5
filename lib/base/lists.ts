/** The first `most` items that are wanted. It looks no further than those. */
export function firstOf<T>(items: Iterable<T>, most: number, wanted: (item: T) => unknown): T[] {
  const found: T[] = [];
  for (const item of items) if (wanted(item) && found.push(item) >= most) break;
  return found;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** What paging needs of a list that is too long to copy at each change. An array is one. */
export interface LongList<T> extends Iterable<T> {
  readonly length: number;
  slice(from: number, to: number): T[];
}

/** Adds a few items to a long list that is newest first. Only the part that they fall in is sorted. */
export function mergeNewestFirst<T>(
  few: readonly T[],
  many: readonly T[],
  timeOf: (item: T) => number,
): LongList<T> {
  const oldest = few.reduce((least, item) => Math.min(least, timeOf(item)), Infinity);
  const older = many.findIndex((item) => timeOf(item) <= oldest);
  const split = older === -1 ? many.length : older;
  const head = few.concat(many.slice(0, split)).sort((a, b) => timeOf(b) - timeOf(a));
  const inMany = (index: number) => Math.max(index, head.length) - few.length;
  return {
    length: few.length + many.length,
    slice: (from, to) => head.slice(from, to).concat(many.slice(inMany(from), inMany(to))),
    *[Symbol.iterator]() {
      yield* head;
      for (let index = split; index < many.length; index++) yield many[index] as T;
    },
  };
}
