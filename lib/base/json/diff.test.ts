import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Patch } from '@/lib/contract/patch';
import { diffJson } from './diff';
import { applyPatch } from './patch';

const overTheWire = <T>(value: T) => JSON.parse(JSON.stringify(value)) as T;

function patched<T>(before: T, after: T): T {
  const patch = diffJson(before, overTheWire(after));
  return patch ? (applyPatch(before, overTheWire<Patch>(patch)) as T) : before;
}

// Few keys and values, so that two values have much in common.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 0, 1, '', 'a', '\\', '"],[{:', '\\"}'),
    fc.array(tie('value'), { maxLength: 6 }),
    fc
      .array(
        fc.tuple(fc.constantFrom('a', 'to', '1', '__proto__', 'constructor', '":,'), tie('value')),
      )
      .map(Object.fromEntries),
  ),
}));

test('a patch gives the new JSON, key order included, and leaves the old value alone', () => {
  fc.assert(
    fc.property(value, value, (before, after) => {
      const [old, fresh] = [JSON.stringify(before), JSON.stringify(after)];
      expect(JSON.stringify(patched(before, after))).toBe(fresh);
      expect(JSON.stringify(before)).toBe(old);
      expect(diffJson(before, after) === undefined).toBe(old === fresh);
    }),
    { seed: 17, numRuns: 3000 },
  );
});

const nodes = Array.from({ length: 2000 }, (_, id) => ({ id, zone: 'kernel', tags: [id] }));

test('edits far apart make a small patch, and all else keeps its identity', () => {
  const before = { nodes, edges: [{ from: 1, to: 2 }] };
  const edited = nodes.with(1000, { id: 1000, zone: 'personal', tags: [1000] });
  const after = { ...before, nodes: [{ id: -1, zone: 'human', tags: [] }, ...edited.slice(0, -1)] };
  expect(JSON.stringify(diffJson(before, after)).length).toBeLessThan(250);

  const result = patched(before, after);
  expect(result).toEqual(after);
  expect(result.edges).toBe(before.edges);
  const old = new Set<unknown>(nodes);
  expect(result.nodes.filter((node) => !old.has(node)).map(({ id }) => id)).toEqual([-1, 1000]);
  expect(result.nodes[1001]?.tags).toBe(nodes[1000]?.tags);
});

test('an array with too many edits to align is still patched', () => {
  const after = nodes.filter(({ id }) => id % 3 > 0).reverse();
  expect(patched(nodes, after)).toEqual(after);
  expect(patched(after, nodes)).toEqual(nodes);
});
