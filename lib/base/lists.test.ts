import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mergeNewestFirst } from './lists';

it('reads and pages as the sorted list would', () => {
  const times = fc.array(fc.nat(30));
  const newestFirst = (list: number[]) => list.toSorted((a, b) => b - a);
  fc.assert(
    fc.property(times, times, fc.nat(25), fc.nat(25), (few, many, from, count) => {
      const merged = mergeNewestFirst(few, newestFirst(many), Number);
      const sorted = newestFirst([...few, ...many]);
      expect([...merged]).toEqual(sorted);
      expect(merged.length).toBe(sorted.length);
      expect(merged.slice(from, from + count)).toEqual(sorted.slice(from, from + count));
    }),
    { seed: 1 },
  );
});

it('reads no further into the long list than asked, however old an added item is', () => {
  const seen = new Set();
  const many = Array.from({ length: 1000 }, (_, index) => 1000 - index);
  const merged = mergeNewestFirst([0], many, (item) => (seen.add(item), item));
  expect(merged.slice(1, 3)).toEqual([999, 998]);
  expect(seen).toEqual(new Set([0, 1000, 999, 998]));
});
