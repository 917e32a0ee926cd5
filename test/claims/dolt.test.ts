import { createConnection } from 'mysql2/promise';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { DoltSource } from '@/server/engine/sources/dolt-source';
import { startEngine } from '../brain';
import { makeThirdBrain } from '../third-brain';
import { hasMariaDb, startMariaDb, TABLES } from './mariadb';

const NOON = Date.parse('2026-03-22T12:00:00Z');
const SETTINGS = 'brain-engine/.env.local';
const claimRow = (id, scope, zone = 'project', status = 'open', type = 'work') =>
  `INSERT INTO claims (sess_id, type, scope, zone, status, opened_at)
   VALUES ('${id}', '${type}', '${scope}', '${zone}', '${status}', '2026-03-22 11:00:00');`;
const open = (id, scope, rest = {}) => ({ type: 'claim.open', id, kind: 'work', scope, ...rest });

describe.runIf(hasMariaDb)('claims on a server', () => {
  let server;
  let count = 0;
  beforeAll(async () => void (server = await startMariaDb()));
  afterAll(() => server.remove());

  async function brainWith(rows = '', layout = 'fork', files = {}) {
    const name = `brain-dolt-${++count}`;
    await server.create(name, TABLES + rows);
    const settings = `BRAIN_TOKEN_OWNER=not-for-anyone\n${server.settings(name)}`;
    const brain = await startEngine(makeThirdBrain(layout, { [SETTINGS]: settings, ...files }), {
      now: () => NOON,
    });
    const state = () => brain.owner.read('state');
    await expect.poll(state).toMatchObject({ stale: false });
    const ids = async () => (await state()).claims.map(({ id }) => id).sort();
    return { ...brain, name, state, ids, sql: (text) => server.sql(text, name) };
  }

  it.each(['fork', 'package'])('follows them in the %s layout, in UTC', async (layout) => {
    const { state, sql } = await brainWith(claimRow('sess-a', 'work/shop'), layout);
    expect(await state()).toMatchObject({
      claims: [{ id: 'sess-a', openedAt: '2026-03-22T11:00:00.000Z', active: true }],
      diagnostics: [],
    });
    await sql(`${claimRow('sess-b', 'work/shopping')}
      INSERT INTO locks VALUES ('projets/shop.md', 'sess-a', '2026-03-22 12:30:00');
      INSERT INTO signals VALUES ('sig-1', 'sess-a', 'sess-b', 'INFO', 'pending', '2026-03-22 11:30:00')`);
    await expect.poll(state).toMatchObject({
      totals: { overlapping: 2 },
      locks: [{ path: 'projets/shop.md', expired: false }],
      signals: [{ id: 'sig-1', createdAt: '2026-03-22T11:30:00.000Z' }],
    });
  });

  it("takes another machine's rows from its branch, and counts them in a conflict", async () => {
    const { name, sql, ids, state, as } = await brainWith(
      claimRow('sess-a', 'work/a') + claimRow('sess-b.laptop', 'work/b', 'project', 'closed'),
    );
    await server.create(
      `${name}/laptop`,
      `${TABLES} ${claimRow('sess-old', 'work/a')} ${claimRow('sess-b.laptop', 'work/b', 'kernel')}
       INSERT INTO locks VALUES ('a.md', 'sess-b.laptop', NULL), ('b.md', 'sess-old', NULL)`,
    );
    await sql(
      "CREATE TABLE dolt_branches (name text); INSERT INTO dolt_branches VALUES ('main'), ('laptop')",
    );
    await expect.poll(state).toMatchObject({ totals: { active: 2 }, locks: [{ path: 'a.md' }] });
    expect(await ids()).toEqual(['sess-a', 'sess-b.laptop']);
    const holder = await as('agent:sess-b.laptop');
    expect(await holder.act(open('sess-c', 'work/b'))).toMatchObject({ code: 'conflict' });
    expect(await holder.act(open('sess-c.laptop', 'work/c'))).toMatchObject({ code: 'invalid' });
    expect(await holder.act({ type: 'claim.close', id: 'sess-b.laptop' })).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('machine laptop'),
    });
  });

  it("does not ask the owner to release another machine's stale claim", async () => {
    const stale = (id: string) => claimRow(id, `work/${id}`, 'project', 'stale');
    const { name, sql, ids, owner } = await brainWith(stale('sess-a'));
    await server.create(`${name}/laptop`, `${TABLES} ${stale('sess-b.laptop')}`);
    await sql(
      "CREATE TABLE dolt_branches (name text); INSERT INTO dolt_branches VALUES ('main'), ('laptop')",
    );
    await expect.poll(ids).toHaveLength(2);
    expect((await owner.read('waits')).abandoned).toMatchObject([{ id: 'sess-a' }]);
  });

  it('releases a stale claim with its locks, and commits both tables', async () => {
    const { owner, sql, state } = await brainWith(`
      ${claimRow('sess-a', 'work/shop', 'project', 'stale')} ${claimRow('sess-b', 'work/shop/cart')}
      INSERT INTO locks VALUES ('a.md', 'sess-a', NULL), ('b.md', 'sess-b', NULL);
      CREATE TABLE calls (id serial, what text);
      CREATE PROCEDURE DOLT_ADD(name text) INSERT INTO calls (what) VALUES (name);
      CREATE PROCEDURE DOLT_COMMIT(flag text, message text) INSERT INTO calls (what) VALUES (message);`);
    expect((await state()).claims[0]).toMatchObject({ id: 'sess-b', blockedBy: ['sess-a'] });
    expect(await owner.act({ type: 'claim.release', id: 'sess-a' })).toMatchObject({ ok: true });
    expect(await state()).toMatchObject({
      claims: [{ blockedBy: [] }, { id: 'sess-a', status: 'closed' }],
      locks: [{ holder: 'sess-b' }],
    });
    expect(await sql("SELECT * FROM claims WHERE status = 'closed'")).toMatchObject([
      { result: 'stale-auto-closed', duration_min: 60 },
    ]);
    expect((await sql('SELECT what FROM calls')).map(({ what }) => what)).toEqual([
      'claims',
      'locks',
      'bsi: release sess-a',
    ]);
  });

  it("opens and closes by CORTEX 3's rules, once for a key, and commits only its tables", async () => {
    const { as, sql, exists, text } = await brainWith(`${claimRow('sess-a', 'explore/shop')}
      CREATE TABLE calls (id serial, what text);
      CREATE PROCEDURE DOLT_ADD(name text) INSERT INTO calls (what) VALUES (name);
      CREATE PROCEDURE DOLT_COMMIT(flag text, message text) INSERT INTO calls (what) VALUES (flag);`);
    const [ann, bob] = [await as('agent:ann'), await as('agent:bob')];
    const action = open('sess-b', 'explore/shop/cart', { kind: 'explore' });
    const rows = () => sql("SELECT * FROM claims WHERE sess_id = 'sess-b'");
    expect(await ann.act(action, { dryRun: true })).toMatchObject({
      summary: 'Opened the claim sess-b',
    });
    expect(await rows()).toEqual([]);

    const opened = await ann.act(action, { key: 'k' });
    expect(opened).toMatchObject({ ok: true, warnings: [expect.stringContaining('sess-a')] });
    expect(await ann.act(action, { key: 'k' })).toEqual(opened);
    expect(text('.cosmos/audit.jsonl').match(/"claim.open"/g)).toHaveLength(1);
    expect(await rows()).toMatchObject([
      { status: 'open', zone: 'project', project: 'shop', expires_at: '2026-03-22 20:00:00' },
    ]);
    expect(await sql('SELECT * FROM sessions')).toEqual([
      { sess_id: 'sess-b', date: '2026-03-22', type: 'explore' },
    ]);
    const calls = await sql('SELECT what FROM calls ORDER BY id');
    expect(calls.map(({ what }) => what)).toEqual(['claims', 'sessions', '-m']);
    expect(exists('claims')).toBe(false);

    for (const [refused, code] of [
      [open('sess-c', 'explore/sh', { zone: 'kernel' }), 'conflict'],
      [open('job', 'work/shop'), 'invalid'],
      [open('sess-c', ['work/a', 'work/b']), 'invalid'],
      [open('sess-c', 'work/a', { project: 'x'.repeat(129) }), 'invalid'],
      [{ type: 'claim.close', id: 'sess-b' }, 'forbidden'],
    ])
      expect(await bob.act(refused)).toMatchObject({ code });
    expect(await ann.act(open('sess-d', 'projets'))).toMatchObject({ ok: true });
    expect(await bob.write({ path: 'projets/new.md', content: 'A' })).toMatchObject({ ok: true });
    expect(await ann.act({ type: 'claim.close', id: 'sess-b' })).toMatchObject({ ok: true });
    expect(await rows()).toMatchObject([
      { status: 'closed', closed_at: '2026-03-22 12:00:00', result: 'success', duration_min: 1 },
    ]);
  });

  it('finds a conflict that came after the plan, and leaves no audit line', async () => {
    const { agent, name, sql, ids, exists } = await brainWith();
    const rival = await createConnection({
      host: '127.0.0.1',
      port: server.port,
      user: 'root',
      database: name,
    });
    onTestFinished(() => rival.destroy());
    await rival.beginTransaction();
    await rival.query(claimRow('sess-rival', 'work/shop', 'kernel'));
    const answer = agent.act(open('sess-late', 'work/shop'));
    await expect
      .poll(() =>
        sql("SELECT id FROM information_schema.processlist WHERE info LIKE '%FOR UPDATE'"),
      )
      .toHaveLength(1);
    await rival.commit();
    expect(await answer).toMatchObject({ code: 'conflict' });
    expect(await ids()).toEqual(['sess-rival']);
    expect(exists('.cosmos/audit.jsonl')).toBe(false);
  });

  it('takes a claim back when a rival got in after its check, as Dolt allows', async () => {
    // The trigger puts the rival's row in between the check and the commit, where no lock stops it.
    const { agent, sql, ids, exists } = await brainWith(`
      CREATE TRIGGER rival BEFORE INSERT ON sessions FOR EACH ROW
      INSERT INTO claims (sess_id, type, scope, zone, status, opened_at)
      VALUES (CONCAT(NEW.sess_id, '-rival'), 'work', 'work/shop', 'kernel', 'open', '2026-03-22 11:00:00');`);
    expect(await agent.act(open('sess-a', 'work/shop'))).toMatchObject({
      code: 'conflict',
      message: expect.stringContaining('sess-a-rival'),
    });
    expect(await ids()).toEqual(['sess-a-rival']);
    expect(await sql('SELECT * FROM sessions')).toEqual([]);
    expect(exists('.cosmos/audit.jsonl')).toBe(false);

    expect(await agent.act(open('sess-b', 'work/oven'))).toMatchObject({ ok: true });
    expect(await ids()).toEqual(['sess-a-rival', 'sess-b', 'sess-b-rival']);
  });

  it('shows a fork a label, but not one that names something hidden', async () => {
    const { fork } = await brainWith(
      claimRow('sess-a', 'work/shop') +
        claimRow('sess-b', 'learning/rust', 'project', 'open', 'learning') +
        claimRow('sess-c', 'work/shop', 'kernel') +
        claimRow('sess-d', 'vie/agenda.md') +
        claimRow('sess-e', 'work/vie/agenda.md', 'personal'),
      'fork',
      { 'contexts/session-learning.yml': 'session_type: learning\n' },
    );
    const { claims } = await fork.read('state');
    expect(claims.flatMap(({ scope }) => scope)).toEqual(['work/shop', 'learning/rust']);
    expect(claims.filter(({ locked }) => locked)).toHaveLength(3);
  });

  it('names a server that is slow or down, marks the last rows stale, and recovers', async () => {
    const { state, agent, owner, fork } = await brainWith(claimRow('sess-a', 'work/shop'));
    const troubled = (code) => ({
      stale: true,
      claims: [{ id: 'sess-a' }],
      diagnostics: [{ code }],
    });
    server.freeze();
    await expect.poll(state).toMatchObject(troubled('database_slow'));
    await server.stop();
    await expect.poll(state).toMatchObject(troubled('database_down'));
    expect(await fork.read('state')).toMatchObject({ stale: true });
    expect(await agent.act(open('sess-b', 'work/b'))).toMatchObject({ code: 'unavailable' });
    expect(await owner.write({ path: 'projets/a.md', content: 'A' })).toMatchObject({ ok: true });
    await server.start();
    await expect.poll(state).toMatchObject({ stale: false, diagnostics: [] });
  });

  it('follows its settings to a database that is missing or of another shape, and names none', async () => {
    const { state, put, name, ids } = await brainWith(claimRow('sess-a', 'work/shop'));
    await server.create('odd-one', 'CREATE TABLE claims (id int)');
    for (const [database, words] of [
      ['missing-one', "another brain's"],
      ['odd-one', 'has no sess_id'],
    ]) {
      put(SETTINGS, server.settings(database));
      await expect
        .poll(state)
        .toMatchObject({ diagnostics: [{ message: expect.stringContaining(words) }] });
      expect(JSON.stringify(await state())).not.toContain(database);
    }
    put(SETTINGS, server.settings(name));
    await expect.poll(ids).toEqual(['sess-a']);
  });

  it("reads a table again only when Dolt's hash of it moves, and keeps the newest sessions", async () => {
    await server.create(
      'hashed',
      `${TABLES} CREATE TABLE hash (value int); INSERT INTO hash VALUES (1);
       CREATE FUNCTION DOLT_HASHOF_TABLE(name text) RETURNS int RETURN (SELECT value FROM hash);`,
    );
    const address = { host: '127.0.0.1', port: server.port, user: 'root', database: 'hashed' };
    const source = new DoltSource(address, { put() {}, keepOnly() {} });
    onTestFinished(() => source.close());
    await expect.poll(() => source.refresh().then(() => source.data.value.stale)).toBe(false);
    const first = source.data.value;
    await server.sql(
      "INSERT INTO sessions SELECT seq, '2020-01-01' + INTERVAL seq DAY, 'work' FROM seq_1_to_1200",
      'hashed',
    );
    await source.refresh();
    expect(source.data.value).toBe(first);
    await server.sql('UPDATE hash SET value = 2', 'hashed');
    await expect.poll(() => source.data.value.sessions).toHaveLength(1000);
    expect(source.data.value.sessions[0].sess_id).toBe('1200');
    expect(source.data.value.agentLoads).toEqual([]);
  });
});
