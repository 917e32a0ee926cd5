import fc from 'fast-check';
import { expect, it } from 'vitest';
import { joinLists, mapList } from './lists';

it('reads and pages two joined lists as one array', () => {
  const items = fc.array(fc.nat(30));
  fc.assert(
    fc.property(items, items, fc.nat(25), fc.nat(25), (few, many, from, count) => {
      const joined = joinLists(few, many);
      const whole = [...few, ...many];
      expect([...joined]).toEqual(whole);
      expect(joined.length).toBe(whole.length);
      expect(joined.slice(from, from + count)).toEqual(whole.slice(from, from + count));
    }),
    { seed: 1 },
  );
});

it('maps only the items of the page that is read', () => {
  const seen = [];
  const many = Array.from({ length: 1000 }, (_, index) => index);
  const doubled = mapList(many, (item) => (seen.push(item), item * 2));
  expect(doubled.slice(1, 3)).toEqual([2, 4]);
  expect(seen).toEqual([1, 2]);
});
