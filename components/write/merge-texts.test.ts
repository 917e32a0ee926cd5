import { expect, test } from 'vitest';
import { mergeTexts } from './merge-texts';

const base = 'a\nb\nc\nd\n';

test('changes to different lines are both kept', () => {
  expect(mergeTexts(base, 'A\nb\nc\nd\n', 'a\nb\nd\ne\n')).toBe('A\nb\nd\ne\n');
});

test('a change made on both sides is applied once', () => {
  expect(mergeTexts(base, 'a\nx\nb\nc\nd\n', 'a\nx\nb\nc\nD\n')).toBe('a\nx\nb\nc\nD\n');
});

test('different changes to one place do not merge', () => {
  expect(mergeTexts(base, 'a\nB\nc\nd\n', 'a\nc\nd\n')).toBeNull();
  expect(mergeTexts(base, `${base}x\n`, `${base}y\n`)).toBeNull();
});
