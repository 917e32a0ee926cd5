import { expect, test } from 'vitest';
import { makeBrain, startEngine } from '../brain';
import { clone, commit, git, historyObjects } from './git';
// Every file of a small brain, as the first release left it. It is never written again.
import released from './released-brain.json';

const options = { now: () => Date.parse(released.writtenAt) + 60_000 };

function releasedBrain() {
  const objects = Object.entries(released.base64).map(([path, text]) => [
    path,
    Buffer.from(text, 'base64'),
  ]);
  return makeBrain({ ...released.text, ...Object.fromEntries(objects) });
}

test('a brain of the first release opens whole, and browsing changes none of it', async () => {
  const brain = releasedBrain();
  const before = brain.snapshot();
  const { owner } = await startEngine(brain, options);
  const board = await owner.read('ambient');
  expect(board).toMatchObject({
    held: [],
    diagnostics: [],
    runs: [
      { status: 'running', done: 1 },
      { status: 'succeeded', done: 2 },
    ],
  });
  expect((await owner.read('briefings')).briefings).toHaveLength(1);
  expect((await owner.read('proposals')).proposals).toMatchObject([
    { pattern: 'Steps lack a retry' },
  ]);
  expect((await owner.read('state')).claims).toMatchObject([{ id: 'sess-work' }]);
  const { changes } = await owner.read('history');
  expect(changes).toHaveLength(5);
  for (const { id } of changes) expect((await owner.read(`history/${id}`)).diffs).toHaveLength(1);
  expect(brain.snapshot()).toEqual(before);
});

test('it goes on: its run, its ledger, its proposal, its claim and its history', async () => {
  const { owner, agent, as, text } = await startEngine(releasedBrain(), options);
  const { task } = await agent.act({ type: 'task.claim' });
  expect(task.packet.payload.context.task.step).toBe('2');
  await agent.act({
    type: 'task.signal',
    task: task.id,
    token: task.token,
    signal: 'RETURN',
    payload: { result: {} },
  });
  expect((await owner.read('ambient')).runs.map(({ status }) => status)).toEqual([
    'succeeded',
    'succeeded',
  ]);

  const { briefing } = await owner.act({ type: 'briefing.create' });
  expect((await owner.read('briefings')).briefings).toMatchObject([{ id: briefing }, {}]);

  const [{ id }] = (await owner.read('proposals')).proposals;
  const { revision } = await owner.read(`proposals/${id}`);
  expect(
    await owner.act({ type: 'proposal.decide', id, revision, decision: 'approve' }),
  ).toMatchObject({ ok: true });
  expect(await agent.act({ type: 'claim.close', id: 'sess-work' })).toMatchObject({ ok: true });

  const [shop] = (await owner.read('history?q=projets/shop')).changes;
  await owner.act({ type: 'history.undo', change: shop.id });
  expect(text('projets/shop.md')).toBe('# Shop\n');

  await owner.act({ type: 'run.start', workflow: 'forked' });
  expect(await (await as({ kind: 'runner' })).act({ type: 'task.claim' })).toMatchObject({
    task: null,
    summary: expect.stringContaining('Asked the owner'),
  });
});

test('its unfinished run is held back in a clone', async () => {
  const brain = releasedBrain();
  commit(brain);
  const { owner, agent } = await startEngine(clone(brain), options);
  expect((await owner.read('ambient')).held).toMatchObject([{ hold: 'elsewhere' }]);
  expect((await agent.act({ type: 'task.claim' })).task).toBeNull();
});

test.each(['loose', 'packed'])(
  'the first write takes a credential out of its %s history',
  async (form) => {
    const brain = releasedBrain();
    const history = (...args) => git(brain, '--git-dir=.cosmos/history.git', ...args);
    if (form === 'packed') history('gc');
    expect(historyObjects(brain)).toContain('ghp_');
    const log = history('log', '--format=%an %at %s');
    const [{ owner }, bystander] = [
      await startEngine(brain, options),
      await startEngine(brain, options),
    ];
    await owner.act({ type: 'briefing.create' });

    expect(historyObjects(brain)).not.toContain('ghp_');
    expect(history('log', '--format=%an %at %s')).toBe(log);
    expect(history('fsck', '--strict')).toBe('');
    await bystander.engine.rescan();
    const [removal] = (await bystander.owner.read('history?q=access')).changes;
    expect(JSON.stringify(await bystander.owner.read(`history/${removal.id}`))).toContain(
      'token •••removed-credential•••',
    );
  },
);
