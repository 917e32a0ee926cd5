function patternOf(entry: string): RegExp {
  const source = entry
    .replace(/^\.(\/|$)|(?<!\/)\/+$/g, '')
    .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, (stars) => (stars.length > 1 ? '.*' : '[^/]*'));
  return new RegExp(source ? `^${source}(/|$)` : '');
}

/** A scope lists files, folders or patterns with `*`. An empty one holds everything. */
export function scopeTest(scope: string[]): (path: string) => boolean {
  const patterns = scope.map(patternOf);
  return (path) => patterns.length === 0 || patterns.some((pattern) => pattern.test(path));
}
