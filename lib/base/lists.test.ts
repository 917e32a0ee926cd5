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
