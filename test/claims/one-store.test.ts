import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import Database from 'libsql';
import { describe, expect, it, onTestFinished } from 'vitest';
import { makeBrain, startEngine } from '../brain';

const scripts = process.env.COSMOS_CORTEX_SCRIPTS;
const open = (id, scope) => ({ type: 'claim.open', id, kind: 'work', scope });
const close = (id) => ({ type: 'claim.close', id });

/** As Cosmos wrote a claim before it wrote to databases. */
const releasedClaim = (openedAt, expiresAt) => `version: 1
sess_id: sess-old
type: work
scope: wiki/
status: open
agent: ann
opened_by: agent:ann
opened_at: ${new Date(openedAt).toISOString()}
expires_at: ${new Date(expiresAt).toISOString()}
`;
const HOUR = 3_600_000;
const oldFiles = () => ({
  'claims/sess-old.yml': releasedClaim(Date.now() - 5 * HOUR, Date.now() + HOUR),
});

async function withAgents(brain) {
  const opened = await startEngine(brain);
  return { ...opened, ann: await opened.as('agent:ann'), bob: await opened.as('agent:bob') };
}

/** `between` is what another program does after each of Ann's steps. */
async function expectAnnHolds({ ann, bob }, id, between = () => {}) {
  const path = `workspace/${id}/ram.md`;
  await between();
  expect(await bob.write({ path: 'wiki/new.md', content: 'A' })).toMatchObject({ code: 'locked' });
  expect(await bob.act(close(id))).toMatchObject({ code: 'forbidden' });
  expect(await ann.write({ path, content: 'Mine' })).toMatchObject({ ok: true });
  expect(await bob.attempt(`files/${path}`)).toMatchObject({ code: 'not_found' });
  expect(await ann.act({ type: 'claim.handoff', id, to: 'bob' })).toMatchObject({ ok: true });
  await between();
  expect(await bob.attempt(`files/${path}`)).toMatchObject({ content: 'Mine' });
  expect(await ann.act(close(id))).toMatchObject({ ok: true });
  await between();
  expect(await bob.write({ path: 'wiki/new.md', content: 'A' })).toMatchObject({ ok: true });
}

function withTable(brain, spare = 'result_json') {
  const database = new Database(brain.at('brain.db'), { timeout: 5000 });
  onTestFinished(() => void database.close());
  database.exec(`CREATE TABLE claims (sess_id PRIMARY KEY, scope, status, opened_at, ${spare})`);
  return database;
}

it.each(['result_json', 'instance'])('keeps what has no column in %s', async (spare) => {
  const brain = makeBrain();
  const database = withTable(brain, spare);
  const agents = await withAgents(brain);
  expect(await agents.ann.act(open('sess-a', 'wiki/'))).toMatchObject({ ok: true });
  await expectAnnHolds(agents, 'sess-a');
  expect(database.prepare('SELECT status FROM claims').all()).toEqual([{ status: 'closed' }]);
  expect(brain.exists('claims/sess-a.yml')).toBe(false);
});

it('joins a claim file to its row, unless the id was used again', async () => {
  const openedAt = Date.now() - 5 * HOUR;
  const brain = makeBrain({ 'claims/sess-old.yml': releasedClaim(openedAt, Date.now() + HOUR) });
  const database = withTable(brain);
  database.exec(
    `INSERT INTO claims VALUES ('sess-old', 'wiki/', 'open', '${new Date(openedAt).toISOString()}', NULL)`,
  );
  const agents = await withAgents(brain);
  await expectAnnHolds(agents, 'sess-old');
  expect(brain.text('claims/sess-old.yml')).toContain('status: closed');
  database.exec("REPLACE INTO claims VALUES ('sess-old', 'wiki/', 'open', datetime('now'), NULL)");
  expect(await agents.ann.act(close('sess-old'))).toMatchObject({ code: 'forbidden' });
});

it('refuses a claim while the database is locked, and takes it afterwards', async () => {
  const brain = makeBrain();
  const database = withTable(brain);
  database.exec('BEGIN EXCLUSIVE');
  const { ann } = await withAgents(brain);
  expect(await ann.act(open('sess-a', 'wiki/'), { key: 'k' })).toMatchObject({ code: 'locked' });
  database.exec('COMMIT');
  expect(await ann.act(open('sess-a', 'wiki/'), { key: 'k' })).toMatchObject({ ok: true });
  expect(database.prepare('SELECT sess_id FROM claims').all()).toEqual([{ sess_id: 'sess-a' }]);
});

describe.runIf(scripts)("beside CORTEX's scripts", () => {
  async function withScripts(files = {}) {
    const brain = makeBrain(files);
    cpSync(scripts, brain.dir, { recursive: true });
    spawnSync('chmod', ['-R', 'u+w', brain.dir]);
    const run = (line) =>
      spawnSync('bash', `scripts/${line}`.split(' '), {
        cwd: brain.dir,
        env: { PATH: process.env.PATH, HOME: brain.home },
      }).status;
    expect(run('bsi-claim.sh init')).toBe(0);
    const agents = await withAgents(brain);
    async function sync() {
      expect(run('brain-db-sync.sh')).toBe(0);
      await agents.engine.rescan();
    }
    return { ...agents, run, sync };
  }

  it("each side keeps out of the other's kernel claim, and sees it close", async () => {
    const { ann, run } = await withScripts();
    expect(await ann.act(open('sess-a', ['wiki/', 'agents/']))).toMatchObject({ ok: true });
    expect(run('bsi-claim.sh open sess-b --scope agents/ --zone kernel')).toBe(1);
    expect(await ann.act(close('sess-a'))).toMatchObject({ ok: true });
    expect(run('bsi-claim.sh exists sess-a')).toBe(1);
    expect(run('bsi-claim.sh open sess-b --scope agents/ --zone kernel')).toBe(0);
    expect(await ann.act(open('sess-c', 'agents/debug.md'))).toMatchObject({ code: 'conflict' });
    expect(run('bsi-claim.sh close sess-b')).toBe(0);
    expect(await ann.act(open('sess-c', 'agents/debug.md'))).toMatchObject({ ok: true });
    expect(run('bsi-claim.sh exists sess-c')).toBe(0);
  });

  it('a claim keeps its holder, hand-offs and scope through a sync', async () => {
    const brain = await withScripts();
    await brain.ann.act(open('sess-a', 'wiki/'));
    await expectAnnHolds(brain, 'sess-a', brain.sync);
  });

  it('so does a claim file of the released version', async () => {
    const brain = await withScripts(oldFiles());
    await expectAnnHolds(brain, 'sess-old', brain.sync);
    expect(brain.run('bsi-claim.sh exists sess-old')).toBe(1);
  });
});
