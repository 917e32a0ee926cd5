import Database from 'libsql';
import { expect, it, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { makeBrain, openBrain, startEngine } from '../brain';
import { smallBrain } from '../small-brain';

const clock = { now: () => Date.parse('2026-03-22T12:00:00Z') };
const claim = (scope, hour, rest = {}) =>
  stringify({ scope, status: 'open', opened_at: `2026-03-22T${hour}:00:00Z`, ...rest });
const lock = (file, holder, hour = 13) =>
  stringify({ file, holder, expires_at: `2026-03-22T${hour}:00:00Z` });
const release = (id) => ({ type: 'claim.release', id });

async function blockedBy(client) {
  const { claims } = await client.read('state');
  return Object.fromEntries(
    claims.flatMap(({ id, blockedBy }) => (blockedBy.length ? [[id, blockedBy]] : [])),
  );
}

function withDatabase(brain, sql) {
  const database = new Database(brain.at('brain.db'), { timeout: 5000 });
  onTestFinished(() => void database.close());
  database.exec(`CREATE TABLE claims (sess_id PRIMARY KEY, scope, status, opened_at, closed_at, expires_at);
    CREATE TABLE locks (filepath, holder, expires_at);
    CREATE TABLE signals (sig_id, from_sess, to_sess, type, state, payload, created_at); ${sql}`);
  return database;
}

it('says who waits for whom, from overlaps, locks, signals and live states', async () => {
  const brain = makeBrain({
    'claims/old.yml': claim('wiki/', '01'),
    'claims/later.yml': claim('wiki/a.md', '10'),
    'claims/satellite.yml': claim('wiki/b.md', '11', { parent_sess: 'old' }),
    'claims/reader.yml': claim('docs/', '09'),
    'claims/locker.yml': claim('docs/a.md', '10'),
    'claims/asker.yml': claim('todo/a.md', '10'),
    'claims/needy.yml': claim('todo/b.md', '10'),
    'claims/named.yml': claim('todo/c.md', '10'),
    'locks/a.lock': lock('docs/a.md', 'locker'),
    'locks/expired.lock': lock('todo/a.md', 'locker', 11),
    'workspace/live-states.md':
      'sess_id: needy\nstatus: blocked\nneeds: a review by later.\nblocking: [named]\n',
  });
  withDatabase(
    brain,
    `INSERT INTO signals (from_sess, to_sess, type, state) VALUES
      ('asker', 'old@desk', 'BLOCKED_ON', 'pending'), ('asker', 'later', 'BLOCKED_ON', 'delivered')`,
  );
  const { owner } = await startEngine(brain, clock);
  expect(await blockedBy(owner)).toEqual({
    later: ['old'],
    reader: ['locker'],
    asker: ['old'],
    needy: ['later'],
    named: ['needy'],
  });
  expect((await owner.read('waits')).waits[0]).toMatchObject({
    claim: 'later',
    holder: { id: 'old', standing: 'stale' },
    cause: 'overlap',
    holds: 'wiki/',
  });
});

it('lets the owner alone release a stale claim, with its locks in files and in rows', async () => {
  const brain = makeBrain({
    'claims/old.yml': `# Mine\r\n${claim('wiki/', '01').replaceAll('\n', '\r\n')}`,
    'claims/new.yml': claim('wiki/a.md', '10'),
    'locks/a.lock': lock('wiki/a.md', 'old'),
    'locks/own.lock': lock('claims/old.yml', 'old'),
    'locks/other.lock': lock('docs/a.md', 'new'),
  });
  withDatabase(brain, "INSERT INTO locks VALUES ('wiki/b.md', 'old', NULL)");
  const { owner, fork, agent, text } = await startEngine(brain, clock);
  const write = () => owner.write({ path: 'wiki/a.md', content: 'A' });
  expect(await write()).toMatchObject({ code: 'locked', holder: 'old' });
  for (const other of [fork, agent])
    expect(await other.act(release('old'))).toMatchObject({ code: 'forbidden' });
  expect(await owner.act(release('new'))).toMatchObject({ code: 'conflict' });
  expect(await owner.act(release('none'))).toMatchObject({ code: 'not_found' });
  const { effects } = await owner.act(release('old'), { dryRun: true });
  expect(effects).toContainEqual({ tone: 'info', text: 'new no longer waits for anyone.' });

  expect(await owner.act(release('old'))).toMatchObject({ ok: true });
  expect(text('claims/old.yml')).toMatch(/^# Mine\r\nscope: wiki\/\r\nstatus: closed\r\n/);
  expect((await owner.read('state')).locks).toMatchObject([{ holder: 'new' }]);
  expect(await blockedBy(owner)).toEqual({});
  expect(await write()).toMatchObject({ ok: true });
  expect(await owner.act(release('old'))).toMatchObject({ code: 'conflict' });
});

it('releases a row unless it was renewed, and the locks that an ended claim left', async () => {
  const brain = makeBrain();
  const database = withDatabase(
    brain,
    `INSERT INTO claims (sess_id, scope, status, opened_at) VALUES
      ('a', 'wiki/', 'open', '2026-03-22 01:00:00'), ('b', 'docs/', 'open', '2026-03-22 01:00:00'),
      ('c', 'todo/', 'failed', '2026-03-22 01:00:00');
     INSERT INTO locks (filepath, holder) VALUES ('a.md', 'a'), ('b.md', 'b'), ('c.md', 'c')`,
  );
  const { owner } = await startEngine(brain, clock);
  expect(await owner.act(release('b'), { dryRun: true })).toMatchObject({ ok: true });
  database.exec("UPDATE claims SET expires_at = '2026-03-22 16:00:00' WHERE sess_id = 'b'");
  expect(await owner.act(release('b'))).toMatchObject({ code: 'conflict' });
  for (const id of ['a', 'c']) expect(await owner.act(release(id))).toMatchObject({ ok: true });
  const column = (sql) => database.prepare(sql).raw().all().flat();
  expect(column('SELECT status FROM claims ORDER BY sess_id')).toEqual([
    'closed',
    'open',
    'failed',
  ]);
  expect(column('SELECT holder FROM locks')).toEqual(['b']);
});

it('lets whoever serves their own brain release a hidden claim by its alias', async () => {
  const { owner, text } = await openBrain(
    {
      'brain-compose.yml': `kerneluser: false\n${smallBrain['brain-compose.yml'].replace(/^kerneluser.*\n/m, '')}`,
      'claims/sess-inner.yml': claim('KERNEL.md', '01'),
    },
    clock,
  );
  const [{ id, canRelease }] = (await owner.read('waits')).abandoned;
  expect([id, canRelease]).toEqual([expect.stringMatching(/^locked-/), true]);
  expect(await owner.act(release('sess-inner'))).toMatchObject({ code: 'not_found' });
  expect(JSON.stringify(await owner.act(release(id)))).not.toContain('sess-inner');
  expect(text('claims/sess-inner.yml')).toContain('status: closed');
});

it('tells a program when the lock that refused its write expires', async () => {
  const until = '2099-01-02T03:04:05.000Z';
  const brain = makeBrain({
    'locks/a.lock': `file: wiki/a.md\nholder: old\nexpires_at: ${until}\n`,
  });
  const { agent } = await startEngine(brain, clock);
  expect(await agent.write({ path: 'wiki/a.md', content: 'A' })).toMatchObject({
    code: 'locked',
    until,
    message: expect.stringContaining(until),
  });
});
