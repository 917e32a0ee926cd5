import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Lane, type Work } from './lane';

function laneOf(atOnce: number, work: Work) {
  const lane = new Lane({ atOnce, restMs: Infinity, onFailure() {}, onFree() {} });
  /** Gives how many pieces of work the list started. */
  return async (...keys: string[]) => {
    const starts = lane.match(new Map(keys.map((key) => [key, work])));
    for (const start of starts) start();
    await nextTurn();
    return starts.length;
  };
}

test('work that has ended is done again only after it has left the list', async () => {
  const list = laneOf(Infinity, async () => {});
  expect(await list('a', 'b')).toBe(2);
  expect(await list('a')).toBe(0);
  expect(await list('a', 'b')).toBe(1);
});

test('work that leaves the list is aborted, gives up its place, and can come back', async () => {
  const list = laneOf(1, (abort) => once(abort, 'abort'));
  expect(await list('a', 'b')).toBe(1);
  expect(await list('a', 'b')).toBe(0);
  expect(await list('b')).toBe(0);
  expect(await list('a')).toBe(1);
});
