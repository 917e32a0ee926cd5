import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { makeBrain } from '../brain';
import { transcriptOf } from '../transcript';
import { file, follow } from './following';

const output = ({ usage }) => usage.output;
const billed = (outputTokens: number) => ({
  startTime: 7,
  modelUsage: { 'claude-test': { outputTokens } },
});

it('counts a fork from where it began, and adds what only the bills count', async () => {
  const brain = makeBrain();
  const parent = transcriptOf('parent');
  const opening = parent.prompt('Hello') + parent.says('One.') + parent.says('Two.');
  const fork = transcriptOf('fork', { start: Date.now() - 30_000 });
  const copied = opening
    .replaceAll('"sessionId":"parent"', '"sessionId":"fork"')
    .replaceAll('"type":"assistant"', '"type":"assistant","requestSessionId":"parent"');
  // A compaction cost the parent 30 tokens before the fork, and the fork 7 afterwards.
  brain.put(
    file('fork'),
    copied + fork.prompt('Or else') + fork.says('Three.') + fork.leaves(3, billed(187)),
  );
  const { each, append } = await follow(brain);
  brain.put(file('parent'), opening + parent.leaves(2, billed(130)));
  await expect.poll(() => each(output)).toEqual({ parent: 130, fork: 57 });
  expect(await each(({ costUsd }) => costUsd)).toEqual({ parent: 2, fork: 1 });

  const resumed = transcriptOf('parent', { start: Date.now() - 10_000 });
  append('parent', resumed.prompt('Go on') + resumed.says('Four.'));
  await expect.poll(() => each(output)).toEqual({ parent: 180, fork: 57 });
  append('parent', resumed.leaves(4, billed(185)));
  await expect.poll(() => each(output)).toEqual({ parent: 185, fork: 57 });
});

it('counts once a reply that a subagent repeats, and loses nothing to a line of another session', async () => {
  const brain = makeBrain();
  const [t, sub] = [transcriptOf('s1'), transcriptOf('s1', { isSidechain: true })];
  const repeated = t.says('One.');
  brain.put(
    file('s1'),
    repeated + transcriptOf('stray').prompt('Not mine') + t.prompt('Mine') + t.says('Two.'),
  );
  brain.put(file('s1/subagents/agent-a1'), repeated + sub.says('Three.'));
  const { each } = await follow(brain);
  expect(await each((session) => session)).toMatchObject({
    s1: {
      title: 'Mine',
      program: 'claude-code',
      usage: { output: 150 },
      subagents: [{ usage: { output: 50 } }],
    },
  });
});

it("adds an advisor's tokens to the usage, and not to the context", async () => {
  const brain = makeBrain();
  const step = (type, input_tokens, output_tokens) => ({ type, input_tokens, output_tokens });
  const iterations = [
    step('message', 1000, 10),
    step('advisor_message', 1100, 200),
    step('message', 1300, 20),
  ];
  const usage = { input_tokens: 2300, output_tokens: 30, iterations };
  brain.put(
    file('s1'),
    transcriptOf('s1').line({ type: 'assistant', message: { id: 'm', usage } }),
  );
  expect((await (await follow(brain)).live('?all=1')).sessions).toMatchObject([
    { usage: { input: 3400, output: 230 }, context: { tokens: 1300 } },
  ]);
});

it('takes as a title only what the session was about, and lists no warm-up', async () => {
  const brain = makeBrain();
  const summary = (text, leafUuid) =>
    `${JSON.stringify({ type: 'summary', summary: text, leafUuid })}\n`;
  const command = (name, words) =>
    `<command-name>${name}</command-name><command-args>${words}</command-args>`;
  const put = (id, opening) => {
    const t = transcriptOf(id);
    brain.put(file(id), opening(t) + t.prompt('Fix the basket') + t.says('Fixed.'));
  };
  put('foreign', () => summary('Another session', 'elsewhere'));
  put('own', (t) => {
    const line = t.prompt('Hello');
    return summary('Its summary', JSON.parse(line).uuid) + line;
  });
  put('shell', (t) => t.prompt('<bash-input>ls</bash-input>'));
  put(
    'model',
    (t) =>
      t.prompt(command('/model', 'opus')) +
      t.prompt('<local-command-stdout>Set</local-command-stdout>'),
  );
  put('review', (t) => t.prompt(command('/review', '12')) + t.says('Reviewed.'));
  for (const id of ['shell', 'never-begun']) {
    const warm = transcriptOf(id, { isSidechain: true });
    brain.put(file(`agent-${id}`), warm.prompt('Warmup') + warm.says('Ready.'));
  }
  const { each, live } = await follow(brain);
  const asked = 'Fix the basket';
  expect(await each(({ title }) => title)).toEqual({
    foreign: asked,
    own: 'Its summary',
    shell: asked,
    model: asked,
    review: '/review 12',
  });
  expect((await each(({ subagents }) => subagents)).shell).toEqual([]);
  const { usageBy } = await live('?all=1');
  expect(usageBy.type).toMatchObject([{ sessions: 5, usage: { output: 400 } }]);
});

it('sees a session end beside one with a background command, and remembers who was killed', async () => {
  const brain = makeBrain();
  const running = (name, sessionId, status, pid = process.pid) =>
    brain.put(`../claude/sessions/${name}.json`, JSON.stringify({ pid, sessionId, status }));
  for (const id of ['shell', 'newer', 'left', 'killed'])
    brain.put(file(id), transcriptOf(id).prompt('Work'));
  running(1, 'shell', 'shell');
  running(2, 'newer', 'from-the-future');
  running(3, 'left', 'busy');
  running(4, 'killed', 'busy', spawnSync(process.execPath, ['-v']).pid);
  const before = await follow(brain);
  const statuses = ({ each }) => each(({ status }) => status);
  const expected = { shell: 'idle', newer: 'working', left: 'ended', killed: 'ended' };
  expect(await statuses(before)).toEqual({ ...expected, left: 'working' });
  for (const name of [3, 4]) brain.put(`../claude/sessions/${name}.json`, null);
  await expect.poll(() => statuses(before)).toEqual(expected);
  await before.engine.close();
  expect(await statuses(await follow(brain))).toEqual(expected);
});

it('knows what brain_boot loaded, the claim of `brain sessions --ouvrir`, and the whole of a command', async () => {
  const brain = makeBrain();
  const { owner, agent, first } = await follow(brain);
  const { structuredContent } = await agent.client.callTool({
    name: 'brain_boot',
    arguments: { session: 'work' },
  });
  const t = transcriptOf('s1');
  const command = 'cat cart.js && rm -rf build && git push --force';
  brain.put(
    file('s1'),
    t.tool('mcp__brain__brain_boot', { session: 'work' }, JSON.stringify(structuredContent)) +
      t.tool('Bash', { command: 'brain sessions --ouvrir sess-9 --portee work/shop --type work' }) +
      t.call('Bash', { command }),
  );
  await expect.poll(first).toMatchObject({
    agents: expect.arrayContaining(['debug']),
    claim: 'sess-9',
    project: 'shop',
    lastAction: { tool: 'Bash', target: command },
  });
  expect((await owner.read('live/s1')).reads).toContainEqual(
    expect.objectContaining({ path: 'now.md', inBoot: true }),
  );
});
