import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { PagedRecords } from './paged-records';

const shelf = {
  folder: 'records',
  timeOf: ({ at }) => at,
  groupOf: ({ group }) => group,
  survey: (records) => records.map(({ id }) => id),
};

/** As the next start has them, with a spy for each page. */
function reopen(records) {
  const made = PagedRecords.of(shelf, records);
  const pages = made.pages().map((page) => vi.fn(() => structuredClone(page)));
  return { paged: new PagedRecords(JSON.parse(JSON.stringify(made.contents)), [...pages]), pages };
}

it('finds, lists and groups records as a plain list does', () => {
  const id = fc.string({ unit: fc.constantFrom(...'abZ-é😀'), maxLength: 6 });
  const record = fc.record({ id, at: fc.nat(50), group: fc.constantFrom('a', '__proto__', '') });
  const records = fc.uniqueArray(record, { selector: ({ id }) => id, maxLength: 700, size: 'max' });
  fc.assert(
    fc.property(records, fc.array(id), fc.nat(700), (all, others, from) => {
      const { paged } = reopen(all);
      const sorted = all.toSorted((a, b) => b.at - a.at || (a.id < b.id ? -1 : 1));
      const asked = [...all.map(({ id }) => id), ...others];
      expect(asked.map((id) => paged.get(id))).toEqual(
        asked.map((id) => all.find((each) => each.id === id)),
      );
      expect([...paged.all]).toEqual(sorted);
      expect(paged.all.slice(from, from + 25)).toEqual(sorted.slice(from, from + 25));
      expect(paged.survey).toEqual(sorted.map(({ id }) => id));
      for (const name of ['a', '__proto__', '', 'none'])
        expect([...paged.group(name)]).toEqual(sorted.filter(({ group }) => group === name));
    }),
    { seed: 12, numRuns: 30 },
  );
});

it('reads a page when one of its records is needed, and only once', () => {
  const { paged, pages } = reopen(
    Array.from({ length: 1000 }, (_, at) => ({ id: `r${1000 + at}`, at, group: 'a' })),
  );
  const reads = () => pages.map((page) => page.mock.calls.length);
  expect([paged.all.length, paged.group('a').length]).toEqual([1000, 1000]);
  expect(reads()).toEqual([0, 0, 0, 0]);
  expect(paged.all.slice(0, 1)[0]).toBe(paged.get('r1999'));
  expect(paged.get('r1300x')).toBeUndefined();
  expect(reads()).toEqual([0, 1, 0, 1]);
});
