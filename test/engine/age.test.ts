import * as fs from 'node:fs';
import Libsql from 'libsql';
import { expect, it, vi } from 'vitest';
import { runLog } from '@/bench/brain';
import { parseYaml } from '@/lib/base/yaml/parse';
import { copyFolder } from '@/server/engine/copy-folder';
import { makeBrain, startEngine } from '../brain';

vi.mock('@/lib/base/yaml/parse', { spy: true });
vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, lstatSync: vi.fn(real.lstatSync), statSync: vi.fn(real.statSync) };
});
vi.setConfig({ testTimeout: 60_000 });

const COUNT = 300;
const at = (index) => Date.UTC(2020, 0, 1, index);
const time = (index) => new Date(at(index)).toISOString();
const claim = (index, rest = 'status: closed') =>
  `scope: wiki/\nopened_at: ${time(index)}\n${rest}\n`;
const proposal = (index, file) =>
  `proposal:\n  pattern: Idea n${index}x\n  created_at: ${time(index)}\n  proposes: { file: ${file}, change: Tidy }\ndecision: { status: rejected }\n`;
const change = (index, path) =>
  `${JSON.stringify({ version: 1, id: `c${index}`, by: 'agent', at: time(index), action: 'write', summary: `Edit n${index}x ${'.'.repeat(400)}`, files: [{ path, before: null, after: null }], logs: [] })}\n`;

/** A brain that one engine has opened and closed. Each record numbered 7 is hidden from a fork. */
async function oldBrain() {
  const files = { '.cosmos/audit.jsonl': '' };
  for (let index = 0; index < COUNT; index++) {
    const path = index === 7 ? 'progression/a.md' : 'wiki/a.md';
    files[`ambient/runs/old-${index}.jsonl`] = runLog(index, at(index));
    files[`proposals/old-${index}.yml`] = proposal(index, path);
    files[`claims/old-${index}.yml`] = claim(index);
    files['.cosmos/audit.jsonl'] += change(index, path);
  }
  files['claims/old-7.yml'] = claim(
    7,
    'status: closed\nstory_angle: quokka\nresult: { files: [KERNEL.md] }',
  );
  files['claims/old-8.yml'] = claim(8, 'status: closed\nstory_angle: quokka');
  const brain = makeBrain(files);
  const before = brain.snapshot();
  const { engine } = await startEngine(brain);
  await engine.rescan();
  await engine.close();
  expect(brain.snapshot()).toEqual(before);
  return brain;
}

const totals = (who) =>
  Promise.all(
    ['ambient', 'proposals', 'state', `history?offset=${COUNT}`].map(
      async (view) => (await who.read(view)).page.total,
    ),
  );
const found = async (who, word) => (await who.read(`search?q=${word}`)).results.map(({ id }) => id);

it('neither looks at nor parses old records at the second start, and still has them all', async () => {
  const brain = await oldBrain();
  for (const stat of [fs.lstatSync, fs.statSync]) stat.mockClear();
  parseYaml.mockClear();
  const { owner } = await startEngine(brain);
  for (const view of ['overview', 'state', 'ambient', 'health']) await owner.read(view);
  const looked = new Set(
    [fs.lstatSync, fs.statSync].flatMap(({ mock }) =>
      mock.calls.flatMap(([path]) => path.match(/(runs|proposals|claims)\/old-\d+/)?.[0] ?? []),
    ),
  );
  // Those that the board's first page shows.
  expect(looked.size).toBe(25);
  expect(parseYaml.mock.calls.filter(([text]) => text.includes('Idea n'))).toHaveLength(0);

  expect(await totals(owner)).toEqual([COUNT, COUNT, COUNT, COUNT]);
  const last = `offset=${COUNT - 1}`;
  expect((await owner.read(`ambient?${last}`)).runs).toMatchObject([
    { id: 'old-0', status: 'succeeded', done: 1 },
  ]);
  expect((await owner.read(`proposals?${last}`)).proposals).toMatchObject([
    { id: 'old-0', status: 'rejected' },
  ]);
  expect((await owner.read(`state?${last}`)).claims).toMatchObject([
    { id: 'old-0', status: 'closed' },
  ]);
  expect((await owner.read(`history?${last}`)).changes).toMatchObject([{ id: 'c0' }]);
  expect((await owner.read('history?q=n3x')).changes).toMatchObject([{ id: 'c3' }]);
  expect((await owner.read('runs/old-3')).steps).toMatchObject([{ status: 'succeeded' }]);
  expect((await owner.read('proposals/old-3')).change).toBe('Tidy');
  expect((await owner.read('files/claims%2Fold-3.yml')).content).toBe(claim(3));
  expect(await found(owner, 'n3x')).toEqual(['old-3']);
});

it('finds the newest of many runs that match alike, and any run by its id', async () => {
  const brain = await oldBrain();
  brain.put('ambient/runs/dawn.jsonl', runLog(0, at(-1)));
  const { owner } = await startEngine(brain);
  const runs = async (words) =>
    (await owner.read(`search?q=${words}`)).results
      .filter(({ kind }) => kind === 'run')
      .map(({ id }) => id);
  expect((await runs('sweep')).slice(0, 3)).toEqual(['old-299', 'old-298', 'old-297']);
  // Every newer id holds a d too, but not at the start of a word.
  expect((await runs('sweep+d'))[0]).toBe('dawn');
  expect((await runs('sweep+old-101'))[0]).toBe('old-101');
});

it('holds the read gate for what is cached', async () => {
  const { owner, fork } = await startEngine(await oldBrain());
  expect((await found(owner, 'quokka')).sort()).toEqual(['claims/old-7.yml', 'claims/old-8.yml']);
  expect(await found(fork, 'quokka')).toEqual(['claims/old-8.yml']);
  expect([await found(owner, 'n7x'), await found(fork, 'n7x')]).toEqual([['old-7'], []]);
  expect(await totals(fork)).toEqual([COUNT, COUNT - 1, COUNT, COUNT - 1]);
  const { claims } = await fork.read(`state?limit=${COUNT}`);
  expect(claims.filter(({ locked }) => locked)).toMatchObject([{ story: null }]);
  for (const view of [
    'files/claims%2Fold-7.yml',
    'proposals/old-7',
    'history/c7',
    'files/proposals%2Fold-8.yml',
  ])
    expect(await fork.attempt(view)).toMatchObject({ code: 'not_found' });
});

it.each(['runs', 'is stopped'])(
  'notices old files that change while the engine %s',
  async (when) => {
    const brain = await oldBrain();
    const running = when === 'runs' ? await startEngine(brain) : undefined;
    brain.put('ambient/runs/old-1.jsonl', null);
    brain.put('proposals/old-1.yml', null);
    brain.put('claims/old-1.yml', null);
    brain.put('claims/old-2.yml', claim(2, 'status: open'));
    brain.put('.cosmos/audit.jsonl', change(1, 'wiki/a.md'));
    const { owner } = running ?? (await startEngine(brain));
    await expect
      .poll(() => totals(owner), { timeout: 20_000 })
      .toEqual([COUNT - 1, COUNT - 1, COUNT - 1, 1]);
    expect((await owner.read('state')).totals.stale).toBe(1);
  },
);

it('finds by a rescan an edit in place that was made while it was stopped', async () => {
  const brain = await oldBrain();
  brain.put('claims/old-2.yml', claim(2, 'status: open'));
  const { owner, engine } = await startEngine(brain);
  await engine.rescan();
  expect((await owner.read('state')).totals.stale).toBe(1);
});

it.each([
  ['damaged', (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(7, 4096))],
  ['deleted', (file) => fs.rmSync(file)],
])('builds an index that was %s again', async (_how, spoil) => {
  const brain = await oldBrain();
  const file = `${copyFolder(brain.home, fs.realpathSync(brain.dir))}/index.sqlite`;
  const sqlite = new Libsql(file);
  sqlite.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  sqlite.close();
  // Under another name, since this process may still hold the old file open.
  fs.renameSync(file, `${file}.old`);
  fs.copyFileSync(`${file}.old`, file);
  for (const ending of ['-wal', '-shm']) fs.rmSync(file + ending, { force: true });
  spoil(file);
  const { owner } = await startEngine(brain);
  await expect.poll(() => totals(owner)).toEqual([COUNT, COUNT, COUNT, COUNT]);
});
