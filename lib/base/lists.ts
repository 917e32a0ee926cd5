/** The first `most` items that are wanted. It looks no further than those. */
export function firstOf<T>(items: Iterable<T>, most: number, wanted: (item: T) => unknown): T[] {
  const found: T[] = [];
  for (const item of items) if (wanted(item) && found.push(item) >= most) break;
  return found;
}

/** How many items lie before a point in a sorted list of `length` items, by binary search. */
export function countBefore(length: number, isBefore: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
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

/** Adds a few items to a long list that is newest first. The list is read only as far as is asked for. */
export function mergeNewestFirst<T>(
  few: readonly T[],
  many: LongList<T>,
  timeOf: (item: T) => number,
): LongList<T> {
  const added = few.toSorted((a, b) => timeOf(b) - timeOf(a));
  function* merged(): Generator<T> {
    let next = 0;
    for (const item of many) {
      while (next < added.length && timeOf(added[next] as T) >= timeOf(item))
        yield added[next++] as T;
      yield item;
    }
    yield* added.slice(next);
  }
  return {
    length: few.length + many.length,
    slice: (from, to) => firstOf(merged(), to, () => true).slice(from, to),
    [Symbol.iterator]: merged,
  };
}
