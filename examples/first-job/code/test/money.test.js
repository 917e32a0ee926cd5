import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatAmount, parseAmount } from '../src/money.js';

test('reads an amount as cents', () => {
  assert.deepEqual(['12', '12.5', '12.05'].map(parseAmount), [1200, 1250, 1205]);
});

test('refuses what is not an amount', () => {
  assert.throws(() => parseAmount('twelve'), RangeError);
});

test('prints an amount', () => {
  assert.equal(formatAmount(1250), '12.50');
});
