import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readlinkSync } from 'node:fs';
import Database from 'libsql';
import { expect, it, onTestFinished } from 'vitest';
import { openBrain } from '../brain';

const NOON = Date.parse('2026-03-22T12:00:00Z');
const claim = (fields) =>
  Object.entries({ status: 'open', opened_at: '2026-03-22T11:00Z', ...fields })
    .map(([key, value]) => `${key}: ${value}\n`)
    .join('');

function createDatabase(path) {
  const database = new Database(path);
  onTestFinished(() => void database.close());
  database.exec(
    'PRAGMA journal_mode = WAL; CREATE TABLE claims (sess_id, scope, status, opened_at)',
  );
  return database;
}

it('follows a database that appears later, which wins over a file', async () => {
  const { owner, at } = await openBrain({ 'claims/a.yml': claim({}) }, { now: () => NOON });
  const database = createDatabase(at('brain.db'));
  const claims = async () => (await owner.read('state')).claims;
  database.exec("INSERT INTO claims VALUES ('a', 'wiki/', 'closed', '2026-03-22 10:00:01')");
  await expect
    .poll(claims)
    .toMatchObject([{ id: 'a', status: 'closed', openedAt: '2026-03-22T10:00:01.000Z' }]);
  database.exec("INSERT INTO claims VALUES ('b', 'wiki/', 'open', '2026-03-22 11:00:00')");
  await expect.poll(claims).toMatchObject([{ id: 'b', active: true }, { id: 'a' }]);
  database.exec("UPDATE claims SET scope = 'todo/', status = 'closed'");
  await expect.poll(claims).toMatchObject([{ id: 'b', active: false }, { scope: ['todo/'] }]);
  database.exec("DELETE FROM claims WHERE sess_id = 'b'");
  await expect.poll(claims).toMatchObject([{ id: 'a' }]);
});

it('marks overlaps, and turns a claim stale when its time comes', async () => {
  let now = NOON;
  const { owner, engine } = await openBrain(
    {
      'claims/a.yml': claim({ scope: 'wiki/' }),
      'claims/b.yml': claim({ scope: 'wiki/guide.md', ttl_hours: 2 }),
      'claims/c.yml': claim({ scope: 'wikis' }),
    },
    { now: () => now },
  );
  await owner.subscribe('state');
  expect((await owner.read('state')).claims.map(({ overlaps }) => overlaps)).toEqual([
    ['b'],
    ['a'],
    [],
  ]);
  now += 3_600_000;
  await engine.rescan();
  expect(owner.updates).toEqual(['brain://state']);
  expect((await owner.read('state')).totals).toEqual({ active: 2, stale: 1, overlapping: 0 });
});

it('says so when the database is corrupt, and shows the rest', async () => {
  const { owner } = await openBrain({
    'brain.db': 'not a database, at some length'.repeat(50),

    'claims/a.yml': claim({}),
  });
  const state = await owner.read('state');
  expect(state.claims).toHaveLength(1);
  expect(state.diagnostics.map(({ code }) => code)).toEqual(['database_unreadable']);
});

it('folds what a fork may not see of a claim or a lock', async () => {
  const { owner, fork } = await openBrain({
    'claims/a.yml': claim({
      scope: '[wiki/guide.md, profil/capital.md]',
      agent: 'diary',
      story_angle: 'Private plans',
    }),
    'locks/a.lock': 'file: KERNEL.md\nholder: a\n',
  });
  const state = await fork.read('state');
  expect(state.claims).toMatchObject([{ scope: [], locked: true, agent: null, story: null }]);
  expect(state.locks).toMatchObject([{ path: null }]);
  expect(await fork.attempt('files/claims/a.yml')).toMatchObject({ code: 'not_found' });
  expect((await owner.read('files/claims/a.yml')).content).toContain('Private plans');
});

it.runIf(process.platform === 'linux')(
  'holds brain.db only while it reads, so that a copy of it is whole',
  async () => {
    const { owner, at } = await openBrain();
    const write = (sql) =>
      execFileSync(process.execPath, [
        '-e',
        'new (require("libsql"))(process.argv[1], { timeout: 5000 }).exec(process.argv[2])',
        at('brain.db'),
        sql,
      ]);
    const held = () =>
      readdirSync('/proc/self/fd').filter(
        (fd) =>
          existsSync(`/proc/self/fd/${fd}`) &&
          readlinkSync(`/proc/self/fd/${fd}`).startsWith(at('brain.db')),
      );
    write('PRAGMA journal_mode = WAL; CREATE TABLE claims (sess_id, status)');
    for (const count of [1, 2, 3]) {
      write(`INSERT INTO claims VALUES ('c${count}', 'closed')`);
      await expect.poll(async () => (await owner.read('state')).page.total).toBe(count);
      expect(held()).toEqual([]);
    }
    expect(existsSync(at('brain.db-wal'))).toBe(false);

    copyFileSync(at('brain.db'), at('../backup.db'));
    write('DELETE FROM claims');
    await expect.poll(async () => (await owner.read('state')).page.total).toBe(0);
    copyFileSync(at('../backup.db'), at('brain.db'));
    await expect.poll(async () => (await owner.read('state')).page.total).toBe(3);
    expect(createDatabase(at('brain.db-other')) && held()).not.toEqual([]);
  },
);
