import { expect, test } from 'vitest';
import { isAlive } from '../is-alive';
import { chain, exampleBrain } from './served-brain';

test.each(['SIGKILL', 'SIGTERM'] as const)(
  'after %s a run resumes, and no finished step runs again',
  async (signal) => {
    const brain = exampleBrain({ 'workflows/job.yml': chain(3) });
    const stuck = brain.executor('task.step === "2" ? hang() : console.log("Done.")');
    const first = await brain.serve(['--executor', stuck]);
    const run = await first.start();
    await expect.poll(brain.calls).toHaveLength(3);
    await first.stop(signal);
    await expect.poll(() => brain.calls().filter(({ pid }) => isAlive(pid))).toEqual([]);

    const second = await brain.serve(['--executor', brain.executor('console.log("Done.")')]);
    await second.reaches(run, 'succeeded');
    const resumed = brain.calls().slice(3);
    expect(resumed.map(({ step }) => step)).toEqual(['2', '3']);
  },
);

test('a schedule fires only when it is on', async () => {
  const everySecond = chain(1, 'schedule: "* * * * * *"\n');
  const brain = exampleBrain({ 'workflows/on.yml': everySecond, 'workflows/off.yml': everySecond });
  const before = brain.snapshot();
  const { owner } = await brain.serve(['--executor', brain.executor('console.log("Done.")')]);
  expect((await owner.read('ambient')).runs).toEqual([]);
  expect(brain.snapshot()).toEqual(before);

  await owner.act({ type: 'ambient.switch', kind: 'schedule', id: 'on', on: true });
  await expect.poll(() => brain.calls().length).toBeGreaterThan(1);
  expect((await owner.read('ambient?workflow=off')).runs).toEqual([]);
});

test('of two servers, one runs the tasks and the other says so once', async () => {
  const brain = exampleBrain({ 'workflows/job.yml': chain(2) });
  const script = `const wait = setInterval(() => {
    if (!fs.existsSync(process.env.BRAIN_ROOT + '/wiki/go.md')) return;
    clearInterval(wait);
    console.log('Done.');
  }, 20);`;
  const executor = brain.executor(script);
  const first = await brain.serve(['--executor', `${executor} first`]);
  const run = await first.start();
  await expect.poll(brain.calls).toHaveLength(1);

  const second = await brain.serve(['--executor', `${executor} second`]);
  await expect.poll(async () => (await second.read(run)).steps[0]?.status).toBe('running');
  brain.put('wiki/go.md', 'Go');
  await first.reaches(run, 'succeeded');
  expect(brain.calls().map(({ args }) => args)).toEqual([['first'], ['first']]);
  expect((await second.stop()).stderr.match(/standby/g)).toHaveLength(1);
});

test('the runner applies a deadline that nobody else would', async () => {
  const server = await exampleBrain().serve();
  const run = await server.start();
  const agent = await server.as('agent');
  const claimed = await agent.act({ type: 'task.claim', leaseSeconds: 0.2 });
  expect(claimed.task).toMatchObject({ packet: { to: 'debug' } });
  await expect
    .poll(async () => (await server.read(run)).memory.map(({ type }) => type))
    .toContain('lease_expired');
});
