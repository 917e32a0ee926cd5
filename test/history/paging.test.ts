import { expect, it } from 'vitest';
import { openBrain } from '../brain';

function line(id: string, by: string, path: string): string {
  const files = [{ path, before: 'a'.repeat(40), after: 'b'.repeat(40) }];
  const change = { id, by, at: '2020-01-01T00:00:00Z', action: 'write', summary: 'Edit' };
  return `${JSON.stringify({ version: 1, ...change, files, logs: [] })}\n`;
}

it.each([0, 1, 40])('pages alike for a fork with %i hidden changes after each', async (hidden) => {
  const ids = Array.from({ length: 65 }, (_, index) => `c${index}`);
  const hiddenAfter = (id: string) =>
    Array.from({ length: hidden }, (_, index) => line(`${id}-${index}`, 'owner', 'notes.txt'));
  const log = ids.flatMap((id) => [line(id, 'fork:sam', 'wiki/a.md'), ...hiddenAfter(id)]);
  const { owner, fork } = await openBrain({ '.cosmos/audit.jsonl': log.join('') });
  for (const by of ['', 'fork:sam'])
    for (const [offset, total] of [
      [0, 51],
      [10, 51],
      [50, 61],
      [60, 65],
      [900, 65],
    ]) {
      const { changes, page, authors } = await fork.read(
        `history?by=${by}&limit=10&offset=${offset}`,
      );
      expect(changes.map(({ id }) => id)).toEqual(ids.toReversed().slice(offset, offset + 10));
      expect(page).toMatchObject({ total, exact: total === ids.length });
      expect(authors).toEqual(['fork:sam']);
    }
  const all = await owner.read('history?offset=9000');
  expect(all.page.total).toBe(log.length);
  expect(all.authors.includes('owner')).toBe(hidden > 0);
});
