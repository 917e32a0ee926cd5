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

it('finds a change far back by any form of a word, and tells a fork nothing of a hidden one', async () => {
  const summarized = (id: string, summary: string) =>
    line(id, 'owner', 'wiki/a.md').replace('"Edit"', JSON.stringify(summary));
  const later = Array.from({ length: 600 }, (_, index) => line(`c${index}`, 'owner', 'wiki/b.md'));
  const log = [summarized('tidy', 'Tidy 17 notes'), summarized('hidden', 'Cite scripts/hex.sh')];
  const { owner, fork } = await openBrain({ '.cosmos/audit.jsonl': [...log, ...later].join('') });
  const found = async (client, q: string) =>
    (await client.read(`history?q=${q}`)).changes.map(({ id }) => id);
  for (const client of [owner, fork]) {
    for (const q of ['tidied', '17 note', 'tid a.md'])
      expect(await found(client, q)).toEqual(['tidy']);
    expect(await found(client, '7 notes')).toEqual([]);
    expect(await found(client, 'cite')).toEqual(['hidden']);
  }
  // "ex" is in the hidden name and in "CORTEX core", which stands for it.
  for (const q of ['hex', 'ex']) {
    expect(await found(owner, q)).toEqual(['hidden']);
    expect(await found(fork, q)).toEqual([]);
  }
});

it('finds a change by its summary in the language of the reader', async () => {
  const { owner } = await openBrain({ 'wiki/a.md': 'A\n' });
  const { revision } = await owner.read('files/wiki/a.md');
  await owner.write({ path: 'wiki/a.md', content: 'B\n', revision });
  const q = 'modifie';
  expect((await owner.read(`history?lang=fr&q=${q}`)).changes).toHaveLength(1);
  expect((await owner.read(`history?q=${q}`)).changes).toEqual([]);
});

it('finds for a fork a path that only looks like a stand-in', async () => {
  const log = ['proposal-draft', 'locked-door'].map((name) =>
    line(name, 'owner', `wiki/${name}.md`),
  );
  const { fork } = await openBrain({ '.cosmos/audit.jsonl': log.join('') });
  expect((await fork.read('history?q=draft')).changes).toMatchObject([{ id: 'proposal-draft' }]);
  expect((await fork.read('history?q=door')).changes).toMatchObject([{ id: 'locked-door' }]);
});

it('finds a change whose first file is hidden, by its author and by its words', async () => {
  const { files, ...change } = JSON.parse(line('both', 'owner', 'KERNEL.md'));
  const both = { ...change, files: [...files, { ...files[0], path: 'wiki/shelf.md' }] };
  const { fork } = await openBrain({ '.cosmos/audit.jsonl': `${JSON.stringify(both)}\n` });
  for (const query of ['', 'by=owner', 'q=shelf'])
    expect(await fork.read(`history?${query}`)).toMatchObject({
      changes: [{ id: 'both', paths: ['wiki/shelf.md'] }],
      authors: ['owner'],
    });
  expect((await fork.read('history?q=kernel')).changes).toEqual([]);
});
