import { expect, test } from 'vitest';
import { isAlive } from '../is-alive';
import { chain, exampleBrain } from './served-brain';

test('the executor gets the protocol and the packet, with no shell and no token', async () => {
  const brain = exampleBrain();
  const server = await brain.serve([], {
    COSMOS_EXECUTOR: `${brain.executor('console.log("Fixed it.")')} $HOME ; 'a b' | *`,
    BRAIN_TELEGRAM_TOKEN: 'for-cosmos-alone',
  });
  const { memory } = await server.reaches(await server.start(), 'succeeded');
  expect(JSON.stringify(memory)).toContain('Fixed it.');
  const [call] = brain.calls();
  expect(call?.args).toEqual(['$HOME', ';', 'a b', '|', '*']);
  expect(call?.input).toContain(brain.text('agents/debug.md').trim());
  expect(call?.env.filter((name) => /^(COSMOS|BRAIN)_/.test(name))).toEqual(['BRAIN_ROOT']);
});

test('each way for an executor to fail is recorded with its cause', async () => {
  const faults = {
    slow: ['hang()', /timeout of 2 s/],
    loud: ['process.stdout.write("x".repeat(3e6))', /output limit/],
    broken: ['console.error("No model."); process.exit(3)', /code 3\. No model/],
    vague: [`console.log('{"status": "so-so"}')`, /refused \(invalid\)/],
  } as const;
  const cases = Object.entries(faults);
  const workflow = (name: string) =>
    chain(1).replace('type:', `story_angle: ${name}, retries: 0, type:`);
  const brain = exampleBrain(
    Object.fromEntries(cases.map(([name]) => [`workflows/${name}.yml`, workflow(name)])),
  );
  const script = cases.map(([name, [code]]) => `if (task.title === '${name}') { ${code} }`);
  brain.put('workflows/slow.yml', workflow('slow').replace('type:', 'timeout: 2, type:'));
  const server = await brain.serve(['--executor', brain.executor(script.join('\n'))]);
  for (const [name, [, cause]] of cases) {
    const { memory } = await server.reaches(await server.start(name), 'failed');
    expect(JSON.stringify(memory)).toMatch(cause);
  }
  await expect.poll(() => brain.calls().filter(({ pid }) => isAlive(pid))).toEqual([]);
});

test('the flag limits a step that has no timeout', async () => {
  const brain = exampleBrain();
  const server = await brain.serve([
    '--executor',
    brain.executor('hang()'),
    '--executor-timeout',
    '0.5',
  ]);
  const { memory } = await server.reaches(await server.start(), 'failed');
  expect(JSON.stringify(memory)).toContain('timed out after 0.5 s');
});

test('a missing command is named', async () => {
  const server = await exampleBrain().serve(['--executor', './no-such-executor -p']);
  const { memory } = await server.reaches(await server.start(), 'failed');
  expect(JSON.stringify(memory)).toMatch(/no-such-executor.* was not found/);
});

test('cancelling a run kills the executor and what it started', async () => {
  const brain = exampleBrain();
  const server = await brain.serve(['--executor', brain.executor('hang()')]);
  const run = await server.start();
  await expect.poll(() => brain.calls().map(({ pid }) => isAlive(pid))).toEqual([true, true]);
  await server.owner.act({ type: 'run.cancel', run });
  await expect.poll(() => brain.calls().map(({ pid }) => isAlive(pid))).toEqual([false, false]);
});

test("a fork's work reaches the executor only once the owner authorises it", async () => {
  const brain = exampleBrain();
  const server = await brain.serve(['--executor', brain.executor('console.log("Done.")')]);
  const fork = await server.as('fork');
  const run = await server.start('job', fork);
  const { id, token, kind } = await server.question(run);
  expect(kind).toBe('authorization');
  const ownApproval = { type: 'interaction.answer', id, token, decision: 'approve' };
  expect(await fork.act(ownApproval)).toMatchObject({ ok: false });
  expect(brain.calls()).toEqual([]);

  await server.answer(run);
  await server.reaches(run, 'succeeded');
  expect(brain.calls()).toHaveLength(1);
});
