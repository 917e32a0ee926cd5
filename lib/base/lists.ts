/** The first `most` items that are wanted. It looks no further than those. */
export function firstOf<T>(
  items: Iterable<T>,
  most: number,
  wanted: (item: T) => unknown = () => true,
): T[] {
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

export function mapList<T, Mapped>(list: LongList<T>, map: (item: T) => Mapped): LongList<Mapped> {
  return {
    get length() {
      return list.length;
    },
    slice: (from, to) => list.slice(from, to).map((item) => map(item)),
    *[Symbol.iterator]() {
      for (const item of list) yield map(item);
    },
  };
}

export function joinLists<T>(first: readonly T[], rest: LongList<T>): LongList<T> {
  const inRest = (at: number) => Math.max(0, at - first.length);
  return {
    length: first.length + rest.length,
    slice: (from, to) => [...first.slice(from, to), ...rest.slice(inRest(from), inRest(to))],
    *[Symbol.iterator]() {
      yield* first;
      yield* rest;
    },
  };
}

export function sumOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

/** One item for each key: the last of them, in the place of the first. */
export function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
