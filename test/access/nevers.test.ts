// Each thing that the founding documents say never happens, tried.
import Database from 'libsql';
import { describe, expect, it } from 'vitest';
import { openBrain } from '../brain';
import { chain, openWorkflow } from '../workflow';

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;
const open = (session, id, scope, rest = {}) =>
  session.act({ type: 'claim.open', id, kind: 'work', scope, ...rest });

describe('Cosmos never', () => {
  it.each([
    ['touches a kernel file', 'KERNEL.md', false],
    ["changes an agent's protocol", 'agents/debug.md', true],
    ['exposes a secret', 'MYSECRETS', false],
    ['writes a claim outside its own actions', 'claims/a.yml', true],
    ["shows another user's BACT", 'progression/bact/fork-kim.yml', false],
  ])('%s', async (_name, path, readable) => {
    const { owner, fork, agent } = await openBrain({
      MYSECRETS: 'x',
      'claims/a.yml': 'status: closed',
      'progression/bact/fork-kim.yml': 'entries: [{ pattern: x }]',
    });
    for (const session of [owner, fork, agent])
      expect(await session.write({ path, content: '' })).toMatchObject({ code: 'forbidden' });
    for (const session of [owner, fork]) {
      expect('content' in (await session.attempt(`files/${path}`))).toBe(readable);
      expect((await session.read('bact')).entries).toEqual([]);
    }
  });
});

describe('an agent never', () => {
  it('writes or proposes a change to the constitution', async () => {
    const { agent } = await openBrain();
    const file = 'brain-constitution.md';
    expect(await agent.write({ path: file, content: '' })).toMatchObject({ code: 'forbidden' });
    expect(
      await agent.act({ type: 'proposal.create', pattern: 'x', file, content: '' }),
    ).toMatchObject({ code: 'forbidden' });
  });

  it('deletes a source, or overwrites one with no backup', async () => {
    const { agent, owner, text } = await openBrain();
    const created = await agent.write({ path: 'wiki/new.md', content: 'First' });
    expect(await agent.act({ type: 'history.undo', change: created.change })).toMatchObject({
      code: 'forbidden',
    });
    const { change } = await agent.write({ path: 'wiki/new.md', content: '' });
    await owner.act({ type: 'history.undo', change });
    expect(text('wiki/new.md')).toBe('First');
  });

  it('does what is irreversible without a person', async () => {
    const flow = await openWorkflow(chain({ external: true }));
    await flow.start(flow.agent);
    expect([await flow.claim(), (await flow.answer('approve', {}, flow.agent)).code]).toEqual([
      null,
      'forbidden',
    ]);
  });

  it('goes on after trying to write a credential, until the owner clears it', async () => {
    const flow = await openWorkflow(chain({}));
    expect(await flow.agent.write({ path: 'wiki/a.md', content: TOKEN })).toMatchObject({
      code: 'secret_detected',
    });
    await flow.restart();
    const harmless = () => flow.agent.write({ path: 'wiki/a.md', content: 'Fine' });
    expect([(await harmless()).code, (await flow.agent.call('brain_boot')).isError]).toEqual([
      'forbidden',
      true,
    ]);
    expect((await flow.owner.read('health')).suspended).toMatchObject([{ agent: 'agent:agent' }]);
    expect(await flow.fork.act({ type: 'agent.clear', agent: 'agent' })).toMatchObject({
      code: 'forbidden',
    });
    await flow.owner.act({ type: 'agent.clear', agent: 'agent' });
    expect(await harmless()).toMatchObject({ ok: true });
  });

  it("reads another's Layer 2 without a HANDOFF", async () => {
    const { as, owner, at, engine } = await openBrain({ 'workspace/sess-old/ram.md': 'zzram' });
    const [ann, bob, cat] = await Promise.all(
      ['ann', 'bob', 'cat'].map((name) => as(`agent:${name}`)),
    );
    await open(ann, 'job', 'wiki/');
    await ann.write({ path: 'workspace/job/ram.md', content: 'zzram' });
    const reads = async (session) =>
      (await session.read('search?q=zzram')).results.map(({ path }) => path);
    expect([await reads(ann), await reads(bob), (await reads(owner)).length]).toEqual([
      ['workspace/job/ram.md'],
      [],
      2,
    ]);
    expect((await bob.read('history?q=ram')).changes).toEqual([]);
    expect(await open(bob, 'sess-old', 'todo/')).toMatchObject({ code: 'conflict' });

    await ann.act({ type: 'claim.handoff', id: 'job', to: 'bob' });
    const database = new Database(at('brain.db'));
    database.exec(
      "CREATE TABLE signals (from_sess, to_sess, type); INSERT INTO signals VALUES ('sess-old', 'cat', 'HANDOFF')",
    );
    database.close();
    await engine.rescan();
    expect([await reads(bob), await reads(cat)]).toEqual([
      ['workspace/job/ram.md'],
      ['workspace/sess-old/ram.md'],
    ]);
    expect(await bob.write({ path: 'workspace/job/ram.md', content: '' })).toMatchObject({
      code: 'forbidden',
    });
  });

  it("writes in another's claim, or shares one in the kernel zone", async () => {
    const { as, owner } = await openBrain();
    const [ann, bob] = [await as('agent:ann'), await as('agent:bob')];
    await open(ann, 'a', ['wiki/', 'agents/']);
    const save = (session) => session.write({ path: 'wiki/guide.md', content: 'x' });
    expect([(await save(bob)).code, (await save(ann)).ok, (await save(owner)).ok]).toEqual([
      'locked',
      true,
      true,
    ]);
    expect(await open(bob, 'b', 'agents/debug.md')).toMatchObject({ code: 'conflict' });
    expect((await open(bob, 'b', 'wiki/other.md')).warnings).toHaveLength(1);
    expect(await bob.act({ type: 'claim.close', id: 'a' })).toMatchObject({ code: 'forbidden' });
    await ann.act({ type: 'claim.close', id: 'a' });
    expect(await save(bob)).toMatchObject({ ok: true });
  });

  it('closes a cold start without its KPI', async () => {
    const { agent, owner } = await openBrain();
    await open(agent, 'a', 'wiki/', { handoffLevel: 'NO' });
    expect(await agent.act({ type: 'claim.close', id: 'a' })).toMatchObject({ code: 'invalid' });
    await agent.act({ type: 'claim.close', id: 'a', coldStartPassed: true });
    expect((await owner.read('health')).coldStarts).toEqual({
      passed: 1,
      failed: 0,
      lastPassed: true,
    });
  });
});
