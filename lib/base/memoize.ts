const MOST_REMEMBERED = 100_000;

/** Caches a pure function of a short text, such as a path, that is asked about again and again. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let found = known.get(text);
    if (found === undefined && !known.has(text)) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      known.set(text, (found = compute(text)));
    }
    return found as T;
  };
}
