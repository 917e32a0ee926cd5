import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeRegions, mergeTexts } from './merge';

/** One line for each letter. */
const text = (letters: string) => letters.replace(/./g, '$&\n');

test.each([
  ['edits of different lines', 'Abcd', 'abde', 'Abde'],
  ['the same edit on both sides', 'aBcd', 'aBcD', 'aBcD'],
  ['the same insertion on both sides', 'axbcd', 'axbcD', 'axbcD'],
  ['the same insertion, next to an edit on one side', 'axbcd', 'axBcd', 'axBcd'],
  ['an insertion just above an edited line', 'axbcd', 'aBcd', 'axBcd'],
  ['an insertion just below an edited line', 'abxcd', 'aBcd', 'aBxcd'],
  ['an insertion above an edited first line', 'xabcd', 'Abcd', 'xAbcd'],
  ['edits of neighbouring lines', 'aBcd', 'abCd', 'aBCd'],
  ['a deletion next to an edit', 'acd', 'abCd', 'aCd'],
  ['an edit of a deleted line', 'aBcd', 'acd', undefined],
  ['different insertions at one place', 'abcdx', 'abcdy', undefined],
  ['an insertion among deleted lines', 'abxcd', 'ad', undefined],
])('%s, from either side', (_name, mine, theirs, merged) => {
  expect(mergeTexts(text('abcd'), text(mine), text(theirs))).toBe(merged && text(merged));
  expect(mergeTexts(text('abcd'), text(theirs), text(mine))).toBe(merged && text(merged));
});

test('a clash comes with its three versions, between the clean regions', () => {
  expect(mergeRegions('a\nb\nc', 'A\nx\nc', 'a\ny\nc\nd')).toEqual([
    { kind: 'clash', base: ['a', 'b'], mine: ['A', 'x'], theirs: ['a', 'y'] },
    { kind: 'clean', lines: ['c', 'd'] },
  ]);
});

test('each line keeps its line end', () => {
  expect(mergeTexts('a\nb\nc\n', 'A\nb\nc\n', 'a\r\nb\nc\r\nd')).toBe('A\r\nb\nc\r\nd');
  expect(mergeTexts('a\nb\nc', 'a\nb\nc\n', 'A\r\nb\r\nc')).toBe('A\r\nb\r\nc\r\n');
});

test('an edit survives a side that did nothing or did the same, and sides can be swapped', () => {
  const texts = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c', '\n') });
  fc.assert(
    fc.property(texts, texts, texts, (base, mine, theirs) => {
      expect(mergeTexts(base, mine, base)).toBe(mine);
      expect(mergeTexts(base, mine, mine)).toBe(mine);
      expect(mergeTexts(base, mine, theirs)).toBe(mergeTexts(base, theirs, mine));
    }),
    { seed: 11, numRuns: 1000 },
  );
});

test('2 MiB of repeated lines merge, or clash when both sides change them throughout', () => {
  const base = 'a\nb\n'.repeat(2 ** 19);
  expect(mergeTexts(base, `x\n${base}`, `${base}y\n`) === `x\n${base}y\n`).toBe(true);
  const scattered = (line: string) => base.replace(/(?:a\nb\n){500}/g, `$&${line}\n`);
  expect(mergeTexts(base, scattered('x'), scattered('y')) === undefined).toBe(true);
}, 60_000);
