import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromColumns, toColumns } from './columns';

const key = fc.constantFrom('id', 'row', 'a', '7', '__proto__', 'constructor');
const objectOf = (value) => fc.dictionary(key, value, { maxKeys: 4 });
const record = objectOf(fc.oneof(fc.jsonValue({ maxDepth: 1 }), objectOf(fc.nat())));
const nested = fc.record({ id: fc.string(), row: record });

it('gives back any records, with the keys of each in their order', () => {
  fc.assert(
    fc.property(fc.oneof(fc.array(record), fc.array(nested)), (records) => {
      const stored = JSON.stringify(toColumns(records));
      expect(JSON.stringify(fromColumns(JSON.parse(stored)))).toBe(JSON.stringify(records));
    }),
    { seed: 12, numRuns: 500 },
  );
});

it('writes a key no more often for many records than for one', () => {
  const mentions = (length: number) =>
    JSON.stringify(toColumns(Array.from({ length }, (_, at) => ({ row: { status: at } })))).match(
      /status/g,
    )?.length;
  expect(mentions(1)).toBeGreaterThan(0);
  expect(mentions(1000)).toBe(mentions(1));
});
