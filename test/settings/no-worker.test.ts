import { expect, it } from 'vitest';
import { openBrain } from '../brain';

const step = (number: number, agent = 'debug') => `  - { step: ${number}, agents: [${agent}] }\n`;
const files = {
  'workflows/job.yml': `name: job\nchain:\n${step(1)}${step(2)}`,
  'workflows/check.yml': `name: check\nchain:\n${step(1, 'health-checker')}`,
};
const served = { suggested: { transcripts: '/nowhere' } };

async function started(options: object, workflow = 'job') {
  let now = Date.now();
  const brain = await openBrain(files, { ...options, now: () => now });
  const { run } = await brain.owner.act({ type: 'run.start', workflow });
  const bellOf = async (who) =>
    (await who.read('notifications')).notifications.filter(({ id }) => id === `worker:${run}`)
      .length;
  async function after(seconds: number) {
    now += seconds * 1000;
    await brain.engine.rescan();
    return {
      status: (await brain.owner.read(`runs/${run}`)).status,
      board: (await brain.owner.read('ambient')).withoutWorker.length,
      bell: await bellOf(brain.owner),
    };
  }
  return { ...brain, after, bellOf };
}

const QUIET = { status: 'running', board: 0, bell: 0 };
const CALLS = { status: 'waiting', board: 1, bell: 1 };

it('waits, calls the owner, and lets an agent take step after step in peace', async () => {
  const { agent, fork, after, bellOf } = await started(served);
  expect(await after(0)).toEqual({ ...CALLS, bell: 0 });
  expect(await after(11)).toEqual(CALLS);
  expect(await bellOf(fork)).toBe(0);

  const { task } = await agent.act({ type: 'task.claim' });
  expect(await after(0)).toEqual(QUIET);
  const done = { signal: 'RETURN', payload: { result: 'Done' } };
  await agent.act({ type: 'task.signal', task: task.id, token: task.token, ...done });
  expect(await after(59)).toEqual(QUIET);
  expect(await after(2)).toEqual(CALLS);
});

it.each([
  ['no server', {}],
  ['a worker', { ...served, flags: { worker: 'command' } }],
])('calls nobody with %s', async (_, options) => {
  expect(await (await started(options)).after(100)).toEqual(QUIET);
});

it('needs no worker for a built-in agent that is on', async () => {
  const { owner, after } = await started(served, 'check');
  const turn = (on) =>
    owner.act({ type: 'ambient.switch', kind: 'agent', id: 'health-checker', on });
  await turn(true);
  expect(await after(100)).toEqual(QUIET);
  await turn(false);
  expect(await after(0)).toEqual(CALLS);
});
