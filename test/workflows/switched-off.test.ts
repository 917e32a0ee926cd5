import { expect, it } from 'vitest';
import { makeBrain, startEngine } from '../brain';
import { builtInAgents } from '@/lib/contract/built-in-agents';

it('asks for a switch where a built-in agent is off, and for a worker elsewhere', async () => {
  const [builtIn] = Object.keys(builtInAgents);
  const made = makeBrain({
    'workflows/check.yml': `for_each:\n  items: [${builtIn}]\n  spawn: '{{item}}'\n`,
    'workflows/mend.yml': 'chain:\n  - step: 1\n    agents: [debug]\n',
  });
  const { owner } = await startEngine(made, { suggested: { transcripts: made.at('../logs') } });
  const { run } = await owner.act({ type: 'run.start', workflow: 'check' });
  await owner.act({ type: 'run.start', workflow: 'mend' });
  const waiting = async () => {
    const { withoutWorker } = await owner.read('ambient');
    return Object.fromEntries(withoutWorker.map(({ workflow, switches }) => [workflow, switches]));
  };
  expect(await waiting()).toEqual({ check: [builtIn], mend: [] });
  expect(await owner.read(`runs/${run}`)).toMatchObject({
    switches: [builtIn],
    steps: [{ needsSwitch: true }],
  });
  await owner.act({ type: 'ambient.switch', kind: 'agent', id: builtIn, on: true });
  expect(await waiting()).toEqual({ mend: [] });
});
