import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from '../src/split.js';

test('splits a bill evenly', () => {
  assert.deepEqual(split(4500, 3), [1500, 1500, 1500]);
});

test('refuses a bill that nobody pays', () => {
  assert.throws(() => split(4500, 0), RangeError);
});
