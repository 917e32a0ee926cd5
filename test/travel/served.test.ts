import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chain, exampleBrain } from '../workflows/served-brain';
import { cloneInto, commit, git, pull } from './git';

/** Its second step lasts until the test calls `letGo`. */
const WAITS = `
const done = () => console.log('{"status":"ok"}');
const wait = () => (fs.existsSync(__dirname + '/go') ? done() : setTimeout(wait, 20));
task.step === '2' ? wait() : done();`;

const letGo = (brain) => writeFileSync(brain.at('../go'), '');
const stepsDone = (brain) => brain.calls().map(({ step }) => step);

/** Runs another workflow to its end, which shows that a runner has had its chance. */
async function runProbe(server) {
  await server.reaches(await server.start('probe'), 'succeeded');
}

const files = {
  'workflows/job.yml': chain(3),
  'workflows/probe.yml': 'chain:\n  - { step: 9, type: code, agents: [debug] }\n',
};

test('a second served clone that pulls in mid-step repeats nothing', async () => {
  const first = exampleBrain(files);
  commit(first);
  const second = cloneInto(exampleBrain(), first);
  const [here, there] = await Promise.all(
    [first, second].map((brain) => brain.serve(['--executor', brain.executor(WAITS)])),
  );
  const run = await here.start();
  await expect.poll(() => stepsDone(first)).toEqual(['1', '2']);
  commit(first);
  pull(second, first);
  await expect.poll(() => there.owner.attempt(`runs/${run}`)).toMatchObject({ hold: 'elsewhere' });
  await runProbe(there);

  letGo(first);
  await here.reaches(run, 'succeeded');
  for (const brain of [first, second]) commit(brain);
  pull(second, first);
  await there.reaches(run, 'succeeded');
  expect([stepsDone(first), stepsDone(second)]).toEqual([['1', '2', '3'], ['9']]);
});

test('git clean -fdX under two servers leaves one runner', async () => {
  const brain = exampleBrain(files);
  commit(brain);
  const flags = ['--executor', brain.executor(WAITS)];
  const first = await brain.serve(flags);
  const run = await first.start();
  await expect.poll(() => stepsDone(brain)).toEqual(['1', '2']);
  expect(git(brain, 'clean', '-fdX')).toContain('.cosmos');
  const second = await brain.serve(flags);
  await runProbe(second);

  letGo(brain);
  await second.reaches(run, 'succeeded');
  expect(stepsDone(brain)).toEqual(['1', '2', '9', '3']);
  expect((await second.stop()).stderr).toContain('standby');
});

test('a commit during a run and then git stash repeats nothing', async () => {
  const brain = exampleBrain(files);
  const server = await brain.serve(['--executor', brain.executor(WAITS)]);
  const run = await server.start();
  await expect.poll(() => stepsDone(brain)).toEqual(['1', '2']);
  commit(brain);
  letGo(brain);
  await server.reaches(run, 'succeeded');
  git(brain, 'stash');
  await expect.poll(() => server.read(run)).toMatchObject({ hold: 'rewound' });
  await runProbe(server);
  git(brain, 'stash', 'pop');
  await server.reaches(run, 'succeeded');
  expect(stepsDone(brain)).toEqual(['1', '2', '3', '9']);
});
