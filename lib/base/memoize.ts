import { LRUCache } from 'lru-cache';

/** Caches a pure function of a short text, such as a path, that is asked about again and again. */
export function memoize<T>(compute: (text: string) => T, most = 40_000): (text: string) => T {
  // Unlike `max`, `maxSize` sets no memory aside beforehand.
  const known = new LRUCache<string, { value: T }>({ maxSize: most, sizeCalculation: () => 1 });
  return (text) => {
    let found = known.get(text);
    if (!found) known.set(text, (found = { value: compute(text) }));
    return found.value;
  };
}

/** Caches a value that depends on nothing but an object which never changes. */
export function oncePer<Key extends object, T, Rest extends unknown[]>(
  compute: (key: Key, ...rest: Rest) => T,
): (key: Key, ...rest: Rest) => T {
  const cache = new WeakMap<Key, T>();
  return (key, ...rest) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) cache.set(key, (value = compute(key, ...rest)));
    return value as T;
  };
}
