import type { Packet } from '@/lib/contract/packet';

function patternOf(entry: string): RegExp {
  const source = entry
    .replace(/^\.(\/|$)|(?<!\/)\/+$/g, '')
    .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, (stars) => (stars.length > 1 ? '.*' : '[^/]*'));
  return new RegExp(source ? `^${source}(/|$)` : '');
}

/** A scope lists files, folders or patterns with `*`. An empty one is the whole brain. */
export function scopeTest({ scope }: Packet): (path: string) => boolean {
  const patterns = scope.files.map(patternOf);
  return (path) => patterns.length === 0 || patterns.some((pattern) => pattern.test(path));
}
