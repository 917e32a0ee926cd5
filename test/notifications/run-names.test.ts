import { describe, expect, it } from 'vitest';
import { bareGit, makeRepository } from '../repository';
import { chain, openWorkflow } from '../workflow';
import { exampleBrain } from '../workflows/served-brain';

const INPUTS = `inputs:
  bug:
  folder: { default: cart }
  depth: { options: [quick, full], default: quick }
`;
const permission = { tool: 'Bash', target: 'npm test', detail: 'npm test', fingerprint: 'a' };

async function open(workflow = INPUTS + chain({}), files = {}) {
  const flow = await openWorkflow(workflow, { 'projets/shop.md': '# Shop\n', ...files });
  const runner = await flow.as({ kind: 'runner' });
  async function begin(inputs?, project?, by = flow.owner) {
    const started = await by.act({ type: 'run.start', workflow: 'flow', inputs, project });
    expect(started).toMatchObject({ ok: true });
    return (flow.id = started.run);
  }
  /** The worker takes a step, and the function that this gives sends its actions. */
  async function work() {
    const { task } = await runner.act({ type: 'task.claim' });
    return async (type, fields) =>
      expect(await runner.act({ type, task: task.id, token: task.token, ...fields })).toMatchObject(
        { ok: true },
      );
  }
  const titleOf = async (run, by = flow.owner) => (await by.read(`runs/${run}`)).title;
  const notices = async (by = flow.owner) =>
    (await by.read('notifications?grouped=0')).notifications;
  return Object.assign(flow, { begin, work, titleOf, notices });
}

describe("a run's name", () => {
  it.each([
    [INPUTS + chain({}), { bug: 'Round the total' }, 'shop · Round the total'],
    [INPUTS + chain({}), { bug: ' Round\n\tthe\u202e total\n' }, 'shop · Round the total'],
    [INPUTS + chain({}), { bug: 'Round', folder: 'till', depth: 'full' }, 'shop · Round, till'],
    [INPUTS + chain({}), { depth: 'full' }, 'shop · flow, Depth: full'],
    [INPUTS + chain({}), { bug: '😀'.repeat(60) }, `shop · ${'😀'.repeat(39)}…`],
    [`name: Weekly audit\n${chain({ story_angle: 'Look' })}`, {}, 'shop · Weekly audit'],
    [chain({ story_angle: 'Round the total' }), {}, 'shop · Round the total'],
    [chain({ story_angle: 'Look' }, { story_angle: 'Mend' }), {}, 'shop · flow'],
  ])('is its project and what tells it from its siblings (%#)', async (text, inputs, title) => {
    const flow = await open(text);
    expect(await flow.titleOf(await flow.begin(inputs, 'shop'))).toBe(title);
  });

  it('is the same on the board, in the bell, the project, search and the journal', async () => {
    const flow = await open();
    const title = 'shop · Round the total';
    const id = await flow.begin({ bug: 'Round the total' }, 'shop');
    await flow.signal(await flow.claim(), 'ESCALATE', { options: ['Up', 'Down'] });
    expect(await flow.owner.read('ambient')).toMatchObject({
      runs: [{ title }],
      interactions: [{ runTitle: title }],
    });
    expect((await flow.notices())[0].text).toMatch(`${title}: `);
    await flow.answer('modify', { note: 'Up' });
    await flow.finish();
    expect(await flow.notices()).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining(`${title} finished`) }),
    );
    expect((await flow.owner.read('projects/shop')).runs).toMatchObject([{ id, title }]);
    expect((await flow.owner.read('search?q=round total')).results).toContainEqual(
      expect.objectContaining({ kind: 'run', id, title }),
    );
    expect((await flow.owner.read('journal')).entries).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: 'run', text: `“${title}” succeeded.` }),
        expect.objectContaining({ kind: 'decision', detail: title }),
      ]),
    );
  });

  it('has a number while another is under way, which stays when that one ends', async () => {
    const flow = await open();
    const begin = () => (flow.pass(1), flow.begin({ bug: 'Round' }, 'shop'));
    const runs = [await begin(), await begin(), await begin()];
    const titles = () => Promise.all(runs.map((run) => flow.titleOf(run)));
    const three = ['shop · Round', 'shop · Round (2)', 'shop · Round (3)'];
    expect(await titles()).toEqual(three);
    flow.pass(1);
    await flow.owner.act({ type: 'run.cancel', run: runs[0] });
    runs.push(await begin());
    await flow.restart();
    expect(await titles()).toEqual([...three, 'shop · Round']);
  });

  it('holds no input and no project that is hidden from the viewer', async () => {
    const flow = await open(INPUTS + chain({}));
    const run = await flow.begin({ bug: 'Quince jelly' }, 'shop');
    const shown = async (by) => {
      const views = [`runs/${run}`, 'ambient', 'notifications', 'journal', 'activity'];
      const found = (await by.read('search?q=quince')).results.length;
      const read = await Promise.all(views.map((view) => by.attempt(view)));
      return found > 0 || /Quince|shop ·/.test(JSON.stringify(read));
    };
    expect([await shown(flow.owner), await shown(flow.agent)]).toEqual([true, false]);
    await flow.change({ 'workflows/flow.yml': INPUTS + chain({ scope: 'KERNEL.md' }) });
    expect(await flow.titleOf(run, flow.fork)).toContain('Quince jelly');
    await flow.owner.act({ type: 'run.cancel', run });
    const hidden = await flow.begin({ bug: 'Medlar jam' }, 'shop');
    expect(await flow.titleOf(hidden)).toBe('shop · Medlar jam');
    expect(await flow.titleOf(hidden, flow.fork)).toBe('flow');
    expect((await flow.fork.read('search?q=medlar')).results).toEqual([]);
  });

  it('replaces a hidden name before the cut could make it unrecognisable', async () => {
    const flow = await open();
    const run = await flow.begin({ bug: `${'a'.repeat(72)} KERNEL.md is wrong` });
    expect(await flow.titleOf(run)).toContain('KERNEL');
    expect(await flow.titleOf(run, flow.fork)).not.toContain('KERNEL');
  });
});

it('stores no command in a briefing', async () => {
  const flow = await open();
  await flow.begin({ bug: 'Round the total' });
  await (
    await flow.work()
  )('task.ask', { permission });
  expect((await flow.notices())[0].text).toBe('Round the total: Allow Bash: npm test');
  await flow.owner.act({ type: 'briefing.create' });
  const stored = JSON.stringify((await flow.owner.read('briefings')).briefings);
  expect(stored).toContain('Round the total awaits your answer.');
  expect(stored).not.toContain('npm test');
});

it('stores nothing that a worker said of a project in a briefing', async () => {
  const brain = exampleBrain({ 'workflows/job.yml': chain({ story_angle: 'Round', retries: 0 }) });
  const shop = makeRepository(brain.at('../shop'), { 'cart.js': 'one\n' });
  const executor = brain.executor("console.error('quince is undefined'); process.exit(1);");
  const flags = ['--executor', executor, '--project', `shop=${shop.dir}`];
  const { owner, reaches } = await brain.serve(flags, bareGit);
  const { run } = await owner.act({ type: 'run.start', workflow: 'job', project: 'shop' });
  expect((await reaches(run, 'failed')).reason).toContain('quince');
  await owner.act({ type: 'briefing.create' });
  const stored = JSON.stringify((await owner.read('briefings')).briefings);
  expect(stored).toContain('“shop · Round” failed.');
  expect(stored).not.toContain('quince');
});

it('shows guidance as waiting, read or undelivered, to those who may read the memory', async () => {
  const flow = await open(chain({}, { scope: 'KERNEL.md' }));
  const run = await flow.begin();
  const send = await flow.work();
  const guide = (note, rest) => flow.owner.act({ type: 'run.intervene', run, note, ...rest });
  await guide('Do not touch cart.js', { step: 0, interrupt: true });
  await guide('Mind the seventh gate', { step: 1 });
  const { guidance } = await flow.run();
  expect(guidance).toMatchObject([
    { text: 'Do not touch cart.js', step: 0, interrupt: true, state: 'waiting' },
    { text: 'Mind the seventh gate', interrupt: false, state: 'waiting' },
  ]);
  expect((await flow.fork.read(`runs/${run}`)).guidance).toMatchObject([{ step: 0 }]);
  expect((await flow.agent.read(`runs/${run}`)).guidance).toEqual([]);
  await send('task.read', { guidance: guidance[0].seq });
  await flow.owner.act({ type: 'run.cancel', run });
  expect((await flow.run()).guidance).toMatchObject([{ state: 'read' }, { state: 'undelivered' }]);
});

it('says until when runs wait, tells the host once, and lets the host try now', async () => {
  const flow = await open();
  const first = await flow.begin({ bug: 'One' });
  flow.pass(1);
  const second = await flow.begin({ bug: 'Two' });
  const until = flow.clock.now + 3_600_000;
  await (
    await flow.work()
  )('task.wait', { cause: 'limit', until });
  const waiting = { waitsUntil: new Date(until).toISOString(), waitCause: 'limit' };
  expect((await flow.owner.read('ambient')).delayed).toMatchObject([
    { id: second, ...waiting, tryNowStep: 0 },
    { id: first, ...waiting },
  ]);
  expect(await flow.fork.read(`runs/${first}`)).toMatchObject({ ...waiting, tryNowStep: null });
  const told = async (by?) =>
    (await flow.notices(by)).filter(({ kind }) => kind === 'worker_waits');
  expect(await told()).toMatchObject([
    { text: expect.stringMatching(/^One and one other run wait\. .*usage limit/) },
  ]);
  expect(await told(flow.fork)).toEqual([]);

  await flow.owner.act({ type: 'run.retry', run: second, step: 0 });
  expect(await flow.run()).toMatchObject({ waitsUntil: null });
  expect(await told()).toEqual([]);
});

it('tells the host alone who paid, and marks a partial result under review', async () => {
  const flow = await open();
  const run = await flow.begin();
  const send = await flow.work();
  await send('task.spend', { costUsd: 0.1, payer: 'key' });
  await send('task.signal', { signal: 'RETURN', payload: { result: { status: 'partial' } } });
  expect(await flow.run()).toMatchObject({
    payer: 'key',
    interactions: [{ kind: 'review', partial: true }],
  });
  for (const other of [flow.fork, flow.agent])
    expect(await other.read(`runs/${run}`)).not.toHaveProperty('payer');
});
