import fc from 'fast-check';
import { expect, test } from 'vitest';
import { regionsOfConflict, resolveClashes, type Choice } from './clashes';

/** One line for each letter. */
const text = (letters: string) => letters.replace(/./g, '$&\n');

test.each<[string, string, string, Choice, string]>([
  ['one clashing line', 'Abxde', 'abydE', 'mine', 'AbxdE'],
  ['one clashing line', 'Abxde', 'abydE', 'theirs', 'AbydE'],
  ['a clashing line between edited neighbours', 'aBxde', 'abyDe', 'mine', 'aBxDe'],
  ['a clashing line between edited neighbours', 'aBxde', 'abyDe', 'theirs', 'aByDe'],
  ['both sides appending', 'abcdex', 'Abcdey', 'both', 'Abcdeyx'],
  ['an edit of a deleted line', 'abXde', 'abdE', 'mine', 'abXdE'],
])('%s: %s and %s, keeping %s', (_name, mine, theirs, choice, settled) => {
  const regions = regionsOfConflict(text('abcde'), text(mine), text(theirs));
  expect(regions.filter(({ kind }) => kind === 'clash')).toHaveLength(1);
  expect(resolveClashes(regions, () => choice)).toBe(text(settled));
});

test('keeping both loses no line that either side wrote', () => {
  const side = fc.array(fc.constantFrom('keep', 'drop', 'change', 'add'), { maxLength: 6 });
  const base = [...'abcdef'];
  const edited = (edits: string[], mark: string) =>
    base.flatMap((line, index) => {
      const results = { drop: [], change: [line + mark], add: [line, line + mark] };
      return results[edits[index]] ?? [line];
    });
  fc.assert(
    fc.property(side, side, (myEdits, theirEdits) => {
      const [mine, theirs] = [edited(myEdits, '1'), edited(theirEdits, '2')];
      const regions = regionsOfConflict(base.join('\n'), mine.join('\n'), theirs.join('\n'));
      const written = [...mine, ...theirs].filter((line) => !base.includes(line));
      expect(resolveClashes(regions, () => 'both').split('\n')).toEqual(
        expect.arrayContaining(written),
      );
    }),
    { seed: 12, numRuns: 1000 },
  );
});
