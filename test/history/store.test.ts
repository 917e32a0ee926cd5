import { readdirSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { routeView } from '@/lib/api/views';
import { localDay } from '@/lib/base/local-day';
import { forkWrote } from '@/lib/features/workflows/steering/authors';
import { copyFolder } from '@/server/engine/copy-folder';
import { LiveBrain, locate } from '@/server/engine/live-brain';
import { Pending, whenReady } from '@/server/engine/pending';
import { Connection } from '@/server/store/connection';
import { makeBrain, openBrain, startEngine } from '../brain';
import { makeRepository } from '../repository';
import released from './released-saves.json';

const copyOf = (brain) => copyFolder(brain.home, locate(brain.dir));
const savesOf = async (client) => (await client.read('history?outside=1&by=disk')).changes;
const ticksOf = async (client, day = '') =>
  (await client.read(`journal?day=${day}`)).entries.flatMap(({ kind, text }) =>
    kind === 'todo' ? text : [],
  );

function count(brain, file: string, table: string): number {
  const connection = new Connection(`${copyOf(brain)}/${file}.sqlite`);
  onTestFinished(() => connection.close());
  return connection.query<{ n: number }>(`SELECT count(*) AS n FROM ${table}`)[0].n;
}

/** Far more than is read at a start. */
const LINES = 6000;
const longLog = Array.from({ length: LINES }, (_, index) => {
  const files = [{ path: `wiki/n${index % 9}.md`, before: 'a'.repeat(40), after: 'b'.repeat(40) }];
  const change = { id: `c${index}`, by: 'owner', action: 'write', summary: `Edit ${index}.` };
  return `${JSON.stringify({ version: 1, at: '2020-01-01T00:00:00Z', ...change, files, logs: [] })}\n`;
}).join('');

it('moves the saves that the last release recorded', async () => {
  const brain = makeBrain({ 'todo/shop.md': '- [x] Ship\n' });
  const old = relative(brain.dir, `${copyOf(brain)}/outside`);
  for (const [name, text] of Object.entries(released)) brain.put(`${old}/${name}`, text);
  const { changes } = JSON.parse(released['changes.json']);
  const { owner, fork } = await startEngine(brain);
  expect(brain.exists(old)).toBe(false);
  expect(await ticksOf(owner, localDay(changes[2].at))).toEqual(['Ship']);
  const { paths, diffs } = await owner.read(`history/${changes[2].id}`);
  expect(paths).toEqual(['wiki/unread.md', 'wiki/new.md', 'todo/shop.md']);
  expect(diffs[0].patch).toContain('+Café');
  expect(await fork.attempt(`history/${changes[0].id}`)).toMatchObject({ code: 'not_found' });
});

it('records a tick once, whichever engines see it and in whatever order they stop', async () => {
  const first = await openBrain({ 'todo/shop.md': '- [ ] Ship\n- [ ] Rest\n' });
  const second = await startEngine(first);
  await first.change({ 'todo/shop.md': '- [x] Ship\n- [ ] Rest\n' });
  await second.change({ 'todo/shop.md': '- [x] Ship\n- [x] Rest\n' });
  await first.engine.rescan();
  for (const { engine } of [second, first]) await engine.close();
  const { owner } = await startEngine(first);
  expect(await ticksOf(owner)).toEqual(['Ship', 'Rest']);
  expect(await savesOf(owner)).toMatchObject([{ paths: ['todo/shop.md'] }]);
});

it('keeps two texts of a note that is saved twenty times', async () => {
  const brain = await openBrain({ 'wiki/draft.md': 'Draft\n' });
  await brain.owner.read('files/wiki%2Fdraft.md');
  for (let save = 1; save <= 20; save++) await brain.change({ 'wiki/draft.md': `Draft ${save}\n` });
  const [{ id }] = await savesOf(brain.owner);
  expect((await brain.owner.read(`history/${id}`)).diffs[0].patch).toContain('-Draft\n+Draft 20');
  expect(count(brain, 'archive', 'saved_texts')).toBe(2);
  const names = readdirSync(brain.home, { recursive: true }).map(String);
  expect(names.filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

it('tells the ticks of a long list, and none in a code block or a comment', async () => {
  const items = '- [ ] Something that is left for another day\n'.repeat(3000);
  const list = (real: string, shown: string) =>
    `${items}\`\`\`\n- [${shown}] Code\n\`\`\`\n<!--\n- [${shown}] Aside\n- end -->\n- [${real}] Ship\n${items}`;
  const { owner, change } = await openBrain({ 'todo/shop.md': list(' ', ' ') });
  await change({ 'todo/shop.md': list(' ', 'x') });
  expect(await ticksOf(owner)).toEqual([]);
  await change({ 'todo/shop.md': list('x', 'x') });
  expect(await ticksOf(owner)).toEqual(['Ship']);
});

it('tells no tick that was taken back, though an example still shows it ticked', async () => {
  const list = (mark: string) => `<!--\n- [x] Ship\n- [ ] end -->\n- [${mark}] Ship\n- [ ] Rest\n`;
  const { owner } = await openBrain({ 'todo/shop.md': list(' ') });
  await owner.write({ path: 'todo/shop.md', content: list('x') });
  expect(await ticksOf(owner)).toEqual(['Ship']);
  await owner.write({ path: 'todo/shop.md', content: list(' ') });
  expect(await ticksOf(owner)).toEqual([]);
});

it('gives no answer from a log that is partly read', async () => {
  const path = 'workflows/forked.yml';
  const last = { version: 1, id: 'f', by: 'fork:sam', at: '2020-01-02', action: 'write' };
  const files = [{ path, before: null, after: 'c'.repeat(40) }];
  const line = JSON.stringify({ ...last, summary: 'Made', files, logs: [] });
  const brain = new LiveBrain(makeBrain({ '.cosmos/audit.jsonl': `${longLog}${line}\n` }));
  onTestFinished(() => brain.close());
  brain.changes.load(() => brain.index.refresh(['']));
  const { done, total } = brain.history().indexing();
  expect(done).toBeLessThan(total);
  expect(() => forkWrote(brain, path)).toThrow(Pending);
  expect(await whenReady(() => forkWrote(brain, path))).toBe(true);
  expect(brain.history().indexing()).toBeUndefined();
});

it('answers Today and the notifications while a log is read, and shows how far it is', async () => {
  const brain = new LiveBrain(makeBrain({ '.cosmos/audit.jsonl': longLog }));
  onTestFinished(() => brain.close());
  brain.changes.load(() => brain.index.refresh(['']));
  const read = (view: string) => routeView(`brain://${view}`)(brain, { kind: 'owner' });
  expect(read('overview')).toMatchObject({ indexing: { total: 100 } });
  expect(() => read('history')).toThrow(Pending);
  for (const view of ['inbox', 'notifications']) expect(() => read(view)).not.toThrow();
  await whenReady(() => read('history'));
  expect(read('overview')).toMatchObject({ indexing: undefined });
});

it('reads a log once between two engines, and knows a retry key while it is read', async () => {
  const brain = await openBrain({ '.cosmos/audit.jsonl': longLog });
  const write = { path: 'wiki/once.md', content: 'Once\n', key: 'once' };
  const answer = await brain.owner.write(write);
  await brain.engine.close();
  for (const ending of ['', '-wal', '-shm'])
    rmSync(`${copyOf(brain)}/index.sqlite${ending}`, { force: true });
  const [first, second] = await Promise.all([startEngine(brain), startEngine(brain)]);
  expect(await second.owner.write(write)).toEqual(answer);
  for (const { owner } of [first, second])
    expect((await owner.read(`history?offset=${LINES}`)).page.total).toBe(LINES + 1);
  expect((await first.owner.read('history?q=Edit 17.')).changes).toMatchObject([{ id: 'c17' }]);
});

it('reads commits only when they are wanted, and drops one that was amended', async () => {
  const made = makeBrain();
  const { git } = makeRepository(made.dir, { 'wiki/a.md': 'A\n' });
  const { owner, engine } = await startEngine(made);
  const subjects = async () =>
    (await owner.read('history?outside=1')).changes.map(({ summary }) => summary);
  expect(count(made, 'index', 'commits')).toBe(0);
  expect(await subjects()).toEqual(['Begin']);
  expect(count(made, 'index', 'commits')).toBe(1);
  git('commit', '--amend', '--message', 'Start');
  await engine.rescan();
  await expect.poll(subjects).toEqual(['Start']);
});
