import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startEngine } from '../brain';
import { smallBrain } from '../small-brain';
import { chain, openWorkflow } from '../workflow';
import { clone, commit, git, pull } from './git';

const fullTier = {
  'brain-compose.local.yml': smallBrain['brain-compose.local.yml'].replace(
    'set: free',
    'set: full',
  ),
};

/** A run of three steps, committed when one of them is done. */
async function committedRun(workflow = chain({}, {}, {})) {
  const flow = await openWorkflow(workflow, fullTier);
  await flow.start();
  await flow.finish();
  commit(flow);
  return Object.assign(flow, { log: `ambient/runs/${flow.id}.jsonl` });
}

const openClone = (flow) => startEngine(clone(flow), { now: () => flow.clock.now });
const claim = async ({ agent }) => (await agent.act({ type: 'task.claim' })).task;
const stepOf = (task) => task.packet.payload.context.task.step;
const said = async (session, view) => JSON.stringify(await session.read(view));

describe('a log that has gone backwards', () => {
  test('holds its run back, is not written to, and goes on when it is restored', async () => {
    const flow = await committedRun();
    await flow.finish();
    const task = await flow.claim();
    git(flow, 'stash');
    await flow.engine.rescan();
    const stashed = flow.text(flow.log);

    expect(await flow.run()).toMatchObject({
      status: 'waiting',
      hold: 'rewound',
      canSteer: false,
      canTakeOver: false,
    });
    expect(await said(flow.owner, 'health')).toContain('gone backwards');
    expect(await said(flow.owner, 'notifications')).toContain('gone backwards');
    expect(await flow.claim()).toBeNull();
    for (const type of ['run.pause', 'run.cancel', 'run.takeover']) {
      expect(await flow.owner.act({ type, run: flow.id })).toMatchObject({
        code: 'conflict',
        message: expect.stringContaining('gone backwards'),
      });
    }
    expect(await flow.signal(task, 'RETURN', { result: {} })).toMatchObject({ ok: false });
    expect(flow.text(flow.log)).toBe(stashed);

    git(flow, 'stash', 'pop');
    await flow.engine.rescan();
    expect(await flow.signal(task, 'RETURN', { result: {} })).toMatchObject({ ok: true });
    expect(await flow.run()).toMatchObject({ status: 'succeeded', hold: null });
  });

  test('does not revive a finished run, even after a clean and a restart', async () => {
    const flow = await committedRun();
    await flow.finish();
    await flow.finish();
    await flow.engine.close();
    git(flow, 'reset', '--hard');
    git(flow, 'clean', '-fdx');
    await flow.restart();
    expect(await flow.claim()).toBeNull();
    expect(await flow.run()).toMatchObject({ hold: 'rewound' });
  });

  test('is noticed by a write that comes before the news of the change', async () => {
    const flow = await committedRun();
    await flow.finish();
    git(flow, 'stash');
    expect(await flow.claim()).toBeNull();
    expect(git(flow, 'status', '--porcelain')).toBe('');
  });

  test('gets no expired lease written to it', async () => {
    const flow = await committedRun();
    const task = await flow.claim();
    commit(flow);
    await flow.signal(task, 'RETURN', { result: {} });
    git(flow, 'stash');
    flow.pass(3600);
    await flow.restart();
    await flow.owner.act({ type: 'ambient.tick' });
    expect(git(flow, 'status', '--porcelain')).toBe('');
  });
});

describe('another copy of the brain', () => {
  test('shows a run without changing a file, and leaves it alone', async () => {
    const flow = await committedRun(chain({}, { gate: 'human' }));
    const other = await openClone(flow);
    const before = other.snapshot();
    const board = await other.owner.read('ambient');
    expect(board.held).toMatchObject([
      { id: flow.id, hold: 'elsewhere', done: 1, canTakeOver: true },
    ]);
    expect(board.interactions).toEqual([]);
    expect(await said(other.owner, 'notifications')).toContain('another copy');
    expect(other.snapshot()).toEqual(before);

    const { id, token } = await flow.question();
    const answer = { type: 'interaction.answer', id, token, decision: 'approve' };
    expect(await other.owner.act(answer)).toMatchObject({ code: 'conflict' });
    expect(other.snapshot()).toEqual(before);
    expect(await flow.owner.act(answer)).toMatchObject({ ok: true });
  });

  test('goes on from the step under way once its owner takes the run over', async () => {
    const flow = await committedRun();
    const left = await flow.claim();
    commit(flow);
    const other = await openClone(flow);
    const takeOver = { type: 'run.takeover', run: flow.id };
    expect(await claim(other)).toBeNull();
    expect(await other.fork.act(takeOver)).toMatchObject({ code: 'forbidden' });
    expect(await other.agent.act(takeOver)).toMatchObject({ code: 'forbidden' });
    expect(await other.owner.act(takeOver)).toMatchObject({ ok: true });
    expect(stepOf(await claim(other))).toBe('2');

    commit(other);
    pull(flow, other);
    await flow.engine.rescan();
    expect(await flow.run()).toMatchObject({ hold: 'elsewhere' });
    expect(await flow.signal(left, 'RETURN', { result: {} })).toMatchObject({ ok: false });
    expect(await flow.owner.act({ ...takeOver, cancel: true })).toMatchObject({ ok: true });
    expect(await flow.run()).toMatchObject({ status: 'cancelled', hold: null });
  });

  test('takes a failed run over by retrying it', async () => {
    const flow = await committedRun();
    await flow.finish({ status: 'fail' });
    commit(flow);
    const other = await openClone(flow);
    expect(await other.owner.act({ type: 'run.retry', run: flow.id, step: 1 })).toMatchObject({
      ok: true,
    });
    expect(stepOf(await claim(other))).toBe('2');
  });

  test('is another even when .cosmos is synced with it', async () => {
    const flow = await committedRun();
    const synced = clone(flow);
    cpSync(flow.at('.cosmos'), synced.at('.cosmos'), { recursive: true });
    expect(await claim(await startEngine(synced))).toBeNull();
    expect(stepOf(await flow.claim())).toBe('2');
  });

  test('leaves a conflict when both went on, which holds the run back until one side is kept', async () => {
    const flow = await committedRun();
    const other = await openClone(flow);
    await other.owner.act({ type: 'run.takeover', run: flow.id });
    await flow.finish();
    for (const copy of [flow, other]) commit(copy);
    expect(() => pull(flow, other)).toThrow();

    const marked = flow.text(flow.log);
    for (const text of [marked, marked.replace(/^[<=>]{7}.*\n/gm, '')]) {
      await flow.change({ [flow.log]: text });
      expect(await flow.run()).toMatchObject({ hold: 'conflicted' });
      expect(await flow.claim()).toBeNull();
      expect(flow.text(flow.log)).toBe(text);
    }
    git(flow, 'checkout', '--ours', flow.log);
    await flow.engine.rescan();
    expect(stepOf(await flow.claim())).toBe('3');
  });

  test('makes other ids at the same instant, and ledgers that git merges', async () => {
    const flow = await openWorkflow(chain({}), fullTier);
    await flow.owner.act({ type: 'briefing.create' });
    commit(flow);
    const other = await openClone(flow);
    for (const copy of [flow, other]) {
      for (const [session, action] of [
        [copy.owner, { type: 'run.start', workflow: 'flow' }],
        [copy.owner, { type: 'briefing.create' }],
        [
          copy.agent,
          {
            type: 'proposal.create',
            pattern: 'Slow',
            file: 'workflows/flow.yml',
            content: chain({}, {}),
          },
        ],
      ])
        expect(await session.act(action)).toMatchObject({ ok: true });
      const ids = (await copy.owner.read('notifications')).notifications.map(({ id }) => id);
      expect((await copy.owner.act({ type: 'notifications.read', ids })).change).not.toBeNull();
      commit(copy);
    }
    pull(flow, other);
    pull(other, flow);
    for (const copy of [flow, other]) {
      await copy.engine.rescan();
      const board = await copy.owner.read('ambient');
      expect([board.runs.length, board.held.length]).toEqual([2, 1]);
      expect((await copy.owner.read('briefings')).briefings).toHaveLength(3);
      expect((await copy.owner.read('proposals')).proposals).toHaveLength(2);
    }
  });

  test("lists the first copy's distillation and does not do it", async () => {
    const flow = await openWorkflow(chain({}), fullTier);
    const services = { ollama: true, transcripts: true, telegram: false };
    const first = await startEngine(flow, { services });
    await first.owner.act({ type: 'distill.set', enabled: true });
    commit(first);
    const other = await startEngine(clone(first), { services });
    const jobs = [];
    for (const copy of [first, other]) {
      jobs.push((await copy.owner.act({ type: 'distill.start' })).job);
      commit(copy);
    }
    pull(first, other);
    await first.engine.rescan();
    expect((await first.owner.read('distillation')).jobs).toHaveLength(2);
    expect((await (await first.as({ kind: 'runner' })).read('model-agenda')).job.id).toBe(jobs[0]);
  });
});

test('a conflict copy of a log is no run', async () => {
  const flow = await committedRun();
  const early = flow.text(flow.log);
  await flow.finish();
  await flow.finish();
  await flow.change({
    [flow.log.replace('.jsonl', '.sync-conflict-20260322-120000-ABCDEFG.jsonl')]: early,
  });
  expect(await flow.claim()).toBeNull();
  expect((await flow.owner.read('ambient')).runs).toMatchObject([{ status: 'succeeded' }]);
});

describe('COSMOS_HOME', () => {
  test('when it is lost, the owner is asked before a run goes on', async () => {
    const flow = await committedRun();
    await flow.engine.close();
    rmSync(flow.home, { recursive: true });
    await flow.restart();
    expect(await flow.claim()).toBeNull();
    await flow.owner.act({ type: 'run.takeover', run: flow.id });
    expect(stepOf(await flow.claim())).toBe('2');
  });

  test('when it cannot be written, notes are saved and a run is refused with the cause', async () => {
    const flow = await openWorkflow(chain({}));
    rmSync(flow.home, { recursive: true, force: true });
    writeFileSync(flow.home, '');
    expect(await flow.owner.act({ type: 'run.start', workflow: 'flow' })).toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('COSMOS_HOME'),
    });
    expect(flow.exists('ambient/runs')).toBe(false);
    expect(await flow.owner.write({ path: 'wiki/new.md', content: 'New' })).toMatchObject({
      ok: true,
    });
  });
});

describe("a fork's workflow", () => {
  async function reachesExecutor(copy) {
    await copy.engine.rescan();
    await copy.owner.act({ type: 'run.start', workflow: 'theirs' });
    const runner = await copy.as({ kind: 'runner' });
    const { task } = await runner.act({ type: 'task.claim' });
    return task !== null;
  }

  async function forked() {
    const flow = await openWorkflow(chain({}));
    await flow.fork.write({ path: 'workflows/theirs.yml', content: chain({}) });
    return flow;
  }

  test('needs the owner after git clean -fdx', async () => {
    const flow = await forked();
    git(flow, 'init');
    git(flow, 'add', '--', '.', ':!ambient');
    git(flow, 'clean', '-fdx');
    expect([flow.exists('.cosmos'), flow.exists('ambient')]).toEqual([false, false]);
    expect(await reachesExecutor(flow)).toBe(false);
    expect(await flow.question()).toMatchObject({ title: 'Let the executor do this run?' });
  });

  test('needs the owner in a clone', async () => {
    const flow = await forked();
    commit(flow);
    expect(await reachesExecutor(await openClone(flow))).toBe(false);
  });

  test("is the owner's once the owner has made it anew", async () => {
    const flow = await forked();
    await flow.change({ 'workflows/theirs.yml': null });
    await flow.owner.write({ path: 'workflows/theirs.yml', content: chain({}) });
    expect(await reachesExecutor(flow)).toBe(true);
  });
});
