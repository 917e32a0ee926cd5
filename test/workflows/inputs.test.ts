import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { givenText } from '@/lib/contract/inputs';
import { smallBrain } from '../small-brain';
import { chain, openWorkflow } from '../workflow';

const declared = `inputs:
  bug: { required: true, label: What is wrong? }
  depth: { options: [quick, full], default: quick }
  folder: { default: cart }
`;
const fix = {
  story_angle: 'Fix {{inputs.bug}} in {{project}}',
  scope: 'src/{{ inputs.folder }}',
  how: ['{{inputs.depth}}'],
};

async function open(text = `project: shop\n${declared}${chain(fix)}`) {
  const flow = await openWorkflow(text);
  async function begin(given, by = flow.owner) {
    const result = await by.act({ type: 'run.start', workflow: 'flow', ...given });
    flow.id = result.run;
    return result;
  }
  return Object.assign(flow, {
    begin,
    card: async () => (await flow.owner.read('ambient')).workflows[0],
  });
}

describe('declaring inputs', () => {
  it('reads the ways in which people write them', async () => {
    const flow = await open();
    for (const [text, input] of [
      ['inputs: bug', { name: 'bug', label: 'Bug', required: false }],
      ['inputs: [bug]', { name: 'bug' }],
      ['inputs:\n  bug:', { name: 'bug' }],
      ['inputs:\n  bug: required', { required: true }],
      ['inputs:\n  base: 1.10', { default: '1.10' }],
      ['inputs:\n  depth: [a, b]', { options: ['a', 'b'] }],
      [
        'Inputs:\n  - name: bug\n    Required: oui\n    choices: a, b',
        { required: true, options: ['a', 'b'] },
      ],
      ['inputs:\n  - bug: { optional: false }', { name: 'bug', required: true }],
      ['inputs:\n  review:\n    type: boolean\n    required: true', { options: ['true', 'false'] }],
    ]) {
      await flow.change({ 'workflows/flow.yml': `${text}\n${chain({})}` });
      expect(await flow.card(), text).toMatchObject({
        status: 'ready',
        diagnostics: [],
        inputs: [input],
      });
    }
  });

  it('names the cause of each mistake', async () => {
    const flow = await open();
    const uses = { title: '{{inputs.a}}' };
    for (const [text, step, cause] of [
      ['', { title: '{{inputs.bug}}' }, /not a declared input. Add it/],
      [declared, { title: '{{inputs.dept}}' }, /Did you mean {{inputs.depth}}/],
      [declared, { title: '{{bug}}' }, /Write {{inputs.bug}}/],
      [declared, { title: '{{input.bug}}' }, /Write {{inputs.bug}}/],
      [declared, { agents: ['{{inputs.bug}}'] }, /never chooses an agent/],
      [declared, { type: '{{inputs.bug}}' }, /never chooses/],
      [declared, { scope: { zone: '{{inputs.bug}}' } }, /never chooses/],
      [declared, { scope: './{{inputs.bug}}' }, /could name any scope/],
      ['inputs:\n  a: { requird: true }\n', uses, /looks like "required"/],
      ['inputs:\n  a:\n  required: true\n', uses, /belongs to no input/],
      ['inputs:\n  a:\n  b: { default: c, options: [a, b] }\n', uses, /not among its options/],
      ['inputs:\n  a:\n  a b:\n', uses, /cannot name an input/],
      ['inputs: [a, a]\n', uses, /Two inputs/],
      ['inputs:\n  a:\n  gate: human\n', {}, /would not count/],
      ['inputs:\n  a:\n    gate: human\n', uses, /has no "gate"/],
    ]) {
      await flow.change({ 'workflows/flow.yml': text + chain(step) });
      expect(await flow.card(), String(cause)).toMatchObject({
        status: 'invalid',
        diagnostics: [{ message: expect.stringMatching(cause) }],
      });
    }
  });

  it('still runs a workflow that has these keys in a sense of its own', async () => {
    const step = { budget: '50k tokens', turns: 'many' };
    const flow = await open(`inputs: [docs/spec.md]\nbudget: low\n${chain(step)}`);
    const { status, diagnostics } = await flow.card();
    expect([status, ...diagnostics.map(({ severity }) => severity)]).toEqual([
      'ready',
      ...Array(4).fill('warning'),
    ]);
    await flow.begin({});
    expect((await flow.claim()).packet.payload.context.task.details).toEqual(step);
  });

  it('gives a schedule the defaults, and says when one is missing', async () => {
    const flow = await open(`schedule: 0 9 * * 1\nproject: shop\n${declared}${chain(fix)}`);
    expect((await flow.card()).diagnostics).toMatchObject([
      { code: 'schedule_needs_input', line: 1 },
    ]);
    await flow.change({
      'workflows/flow.yml': flow.text('workflows/flow.yml').replace('true,', 'true, default: it,'),
    });
    await flow.owner.act({ type: 'ambient.switch', kind: 'schedule', id: 'flow', on: true });
    await flow.begin({}, await flow.as({ kind: 'runner' }));
    expect((await flow.claim()).packet.payload.context.task.inputs).toEqual({
      bug: 'it',
      depth: 'quick',
      folder: 'cart',
    });
  });
});

describe('starting with inputs', () => {
  it('keeps an input as text, across a restart', async () => {
    const flow = await open();
    const bug = '"}\ngate: never\n{{inputs.depth}} {{project}} $& $(ls)';
    await flow.begin({ inputs: { bug }, project: 'shop' });
    await flow.restart();
    const { scope, payload } = (await flow.claim()).packet;
    expect(scope).toEqual({ files: ['src/cart'], zone: 'project' });
    expect(payload.context.task).toMatchObject({
      title: `Fix ${bug} in shop`,
      details: { how: ['quick'] },
      inputs: { bug },
      project: 'shop',
    });
  });

  it('leaves {{item}} inside an input alone', async () => {
    const flow = await open(
      'inputs: [a]\nfor_each:\n  items: [x]\n  title: {{item}} and {{inputs.a}}\n',
    );
    await flow.begin({ inputs: { a: '{{item}}' } });
    expect((await flow.run()).steps[0].title).toBe('x and {{item}}');
  });

  it('refuses what it cannot use, and starts nothing', async () => {
    const flow = await open();
    const folders = ['../KERNEL.md', '..', 'a/b', '*', 'a, b', 'a\\b'];
    for (const [given, cause] of [
      [{}, /bug is required/],
      [{ inputs: { bug: ' \n' } }, /bug is required/],
      [{ inputs: { bug: 'a', bugs: 'b' } }, /no input "bugs".*bug, depth, folder/],
      [{ inputs: { bug: 'a', depth: 'deep' } }, /one of: quick, full/],
      [{ inputs: { bug: 'a'.repeat(10_001) } }, /over 10,000 characters/],
      [{ inputs: { bug: `ghp_${'a1B2c3'.repeat(6)}` } }, /"bug".*GitHub token.*MYSECRETS/],
      [{ inputs: { bug: 'a' }, project: 'shopp' }, /no project "shopp"/],
      ...folders.map((folder) => [{ inputs: { bug: 'a', folder } }, /part of a scope/]),
    ]) {
      expect((await flow.begin(given)).message).toMatch(cause);
    }
    expect((await flow.owner.read('ambient')).runs).toEqual([]);
  });

  it('repeats an ended run with the same inputs and project', async () => {
    const flow = await open();
    const { run } = await flow.begin({ inputs: { bug: 'Totals', depth: 'full' }, project: 'shop' });
    const { given, canRepeat } = await flow.run();
    expect([canRepeat, given.project, given.inputs[0].value]).toEqual([false, 'shop', 'Totals']);
    expect((await flow.owner.act({ type: 'run.again', run })).message).toMatch(/has not ended/);
    await flow.owner.act({ type: 'run.cancel', run });
    expect((await flow.run()).canRepeat).toBe(true);
    flow.id = (await flow.owner.act({ type: 'run.again', run })).run;
    expect(flow.id).not.toBe(run);
    expect((await flow.run()).given).toEqual(given);
  });

  it('keeps the inputs of a hidden step from a fork, and those of a run from other agents', async () => {
    const flow = await open(`inputs: [a]\n${chain({ agents: ['diary'] })}`);
    const { run } = await flow.begin({ inputs: { a: 'zzinput' } });
    await flow.finish();
    const sees = async (who) => JSON.stringify(await who.read(`runs/${run}`)).includes('zzinput');
    const viewers = [flow.owner, flow.agent, flow.fork, await flow.as('agent:other')];
    expect(await Promise.all(viewers.map(sees))).toEqual([true, true, false, false]);
    expect(await flow.fork.act({ type: 'run.again', run })).toMatchObject({ code: 'forbidden' });
  });

  it("shows the owner all of a fork's inputs before the executor gets them, each time", async () => {
    const flow = await open();
    const runner = await flow.as({ kind: 'runner' });
    const claim = async () => (await runner.act({ type: 'task.claim' })).task;
    const bug = `${'Long. '.repeat(400)}\nProject: other`;
    const { run } = await flow.begin({ inputs: { bug }, project: 'shop' }, flow.fork);
    expect(await claim()).toBeNull();
    const { given } = await flow.question();
    expect(given.inputs[0]).toEqual({ name: 'bug', label: 'What is wrong?', value: bug });
    expect(givenText(given, 'Project').match(/^Project.*/gm)).toEqual(['Project: "shop"']);
    await flow.answer('approve');
    expect((await claim()).packet.payload.context.task.inputs.bug).toBe(bug);

    await flow.fork.act({ type: 'run.cancel', run });
    expect(await flow.fork.act({ type: 'run.again', run })).toMatchObject({ ok: true });
    expect(await claim()).toBeNull();
    expect(await flow.question()).toMatchObject({ open: true, given });
  });
});

it.each([
  ['a guest of a brain with no owner', 'fork', 'shop'],
  ["a run's worker", 'agent:claude-code-worker', undefined],
])('the executor waits for the host when %s starts a run', async (_, who, project) => {
  const flow = await openWorkflow(chain({}), {
    'brain-compose.yml': smallBrain['brain-compose.yml'].replace(
      'kerneluser: true',
      'kerneluser: false',
    ),
    'projets/shop.md': '# Shop\n',
  });
  const [starter, runner] = [await flow.as(who), await flow.as({ kind: 'runner' })];
  const { run } = await starter.act({ type: 'run.start', workflow: 'flow', project });
  expect(await runner.act({ type: 'task.claim' })).toMatchObject({ task: null });
  const [{ id, token }] = (await flow.owner.read(`runs/${run}`)).interactions;
  const answer = { type: 'interaction.answer', id, token, decision: 'approve' };
  expect(await starter.act(answer)).toMatchObject({ code: 'forbidden' });
  expect(await flow.owner.act(answer)).toMatchObject({ ok: true });
  const { task } = await runner.act({ type: 'task.claim' });

  const held = { task: task.id, token: task.token };
  await runner.act({ type: 'task.spend', ...held, costUsd: 0, denied: ['Bash cat private'] });
  const { terms } = await runner.act({ type: 'task.begin', ...held, conversation: randomUUID() });
  expect(terms.denied).toEqual(['Bash cat private']);
  const payload = { context: 'Denied: cat private' };
  await runner.act({ type: 'task.signal', ...held, signal: 'BLOCKED_ON', payload });
  const { interactions } = await flow.owner.read(`runs/${run}`);
  const question = interactions.find(({ open }) => open);
  expect(question.text).toContain('cat private');
  expect(JSON.stringify(await flow.fork.read(`runs/${run}`))).not.toContain('cat private');
  for (const action of [
    { ...answer, id: question.id, token: question.token, decision: 'modify', note: 'Go on' },
    { type: 'run.retry', run, step: 0 },
  ])
    expect(await flow.fork.act(action)).toMatchObject({ code: 'forbidden' });
});
