import { LRUCache } from 'lru-cache';

/** Caches a pure function of a short text, such as a path, that is asked about again and again. */
export function memoize<T>(compute: (text: string) => T, most = 100_000): (text: string) => T {
  // Unlike `max`, `maxSize` sets no memory aside beforehand.
  const known = new LRUCache<string, { value: T }>({ maxSize: most, sizeCalculation: () => 1 });
  return (text) => {
    let found = known.get(text);
    if (!found) known.set(text, (found = { value: compute(text) }));
    return found.value;
  };
}
