import { expect, it } from 'vitest';
import { openBrain } from '../brain';
import { agentFile } from '../small-brain';
import { chain } from '../workflow';

const COPY = 'sync-conflict-20260322-140000-ABCDEFG';
const findings = async (viewer, code) => (await viewer.read(`health?code=${code}`)).findings;

it('takes no conflict copy for a claim, an agent or a run, and names each', async () => {
  const { owner, fork, agent, change, text } = await openBrain({ 'workflows/flow.yml': chain({}) });
  const { run } = await owner.act({ type: 'run.start', workflow: 'flow' });
  const unstarted = text(`ambient/runs/${run}.jsonl`);
  await owner.act({ type: 'run.cancel', run });
  const agents = (await owner.read('graph')).nodes.length;
  await change({
    [`ambient/runs/${run}.${COPY}.jsonl`]: unstarted,
    'claims/sess-1.yml': 'sess_id: sess-1\nstatus: closed\n',
    [`claims/sess-1.${COPY}.yml`]: 'sess_id: sess-1\nstatus: open\n',
    'agents/debug 2.md': agentFile('project'),
    'wiki/Meeting.md': 'One',
    'wiki/Meeting 2.md': 'Two',
  });

  expect((await agent.act({ type: 'task.claim' })).task).toBeNull();
  expect((await owner.read('ambient')).runs).toMatchObject([{ id: run, status: 'cancelled' }]);
  expect((await owner.read('state')).claims).toMatchObject([{ id: 'sess-1', status: 'closed' }]);
  expect((await owner.read('graph')).nodes).toHaveLength(agents);
  const named = (await findings(owner, 'conflict_copy')).map(
    ({ message }) => message.split(' is a copy')[0],
  );
  expect(named.sort()).toEqual([
    'agents/debug 2.md',
    `ambient/runs/${run}.${COPY}.jsonl`,
    `claims/sess-1.${COPY}.yml`,
  ]);
  expect(JSON.stringify(await findings(fork, 'conflict_copy'))).not.toContain('ambient/runs');
});

it('names ship.yaml beside ship.yml, and the markers of a merge in a note', async () => {
  const merge = '<<<<<<< HEAD\nOurs\n=======\nTheirs\n>>>>>>> main\n';
  const { owner } = await openBrain({
    'workflows/ship.yml': chain({}),
    'workflows/ship.yaml': chain({}, {}),
    'wiki/merged.md': `# Notes\n\n${merge}`,
    'wiki/git.md': `# What a conflict looks like\n\n\`\`\`\n${merge}\`\`\`\n`,
  });
  expect((await owner.read('ambient')).workflows).toMatchObject([{ path: 'workflows/ship.yml' }]);
  expect(await findings(owner, 'shadowed_file')).toMatchObject([{ path: 'workflows/ship.yaml' }]);
  expect(await findings(owner, 'conflict_markers')).toMatchObject([
    { path: 'wiki/merged.md', line: 3 },
  ]);
});

it('finds an agent in a subfolder, but not a note, a review or the data that macOS leaves', async () => {
  const { owner, fork } = await openBrain({
    'agents/engineering/builder.md': agentFile('project', { sends: ['debug'] }),
    'agents/engineering/notes.md': '# Notes',
    'agents/reviews/debug.md': agentFile('project'),
    'agents/._debug.md': Buffer.from([0, 5, 22, 7, 0, 2]),
  });
  const { nodes, edges } = await fork.read('graph');
  expect(nodes.map(({ id }) => id).filter((id) => id.includes('/'))).toEqual([
    'engineering/builder',
  ]);
  expect(edges).toContainEqual(
    expect.objectContaining({ from: 'engineering/builder', to: 'debug' }),
  );
  expect((await fork.read('agents/engineering/builder')).path).toBe(
    'agents/engineering/builder.md',
  );
  expect((await owner.read('search?q=builder')).results[0]).toMatchObject({
    kind: 'agent',
    id: 'engineering/builder',
  });
  expect(await findings(owner, 'unreadable')).toEqual([]);
});
