import { expect, test } from 'vitest';
import { exampleBrain } from './served-brain';

test('the checkup escalates, acts on the answer and succeeds', async () => {
  const brain = exampleBrain();
  const server = await brain.serve();
  const { workflows, diagnostics } = await server.owner.read('ambient');
  expect(diagnostics).toEqual([]);
  for (const each of workflows) expect(each).toMatchObject({ status: 'ready', diagnostics: [] });

  const run = await server.start('brain-checkup');
  const { text, questions } = await server.question(run);
  expect(text).toContain('sess-ledgerline-export');
  expect(brain.exists('todo/claim-audit.md')).toBe(false);
  await server.answer(run, { choice: questions[0]?.options?.[0] });
  await server.reaches(run, 'succeeded');
  expect(brain.text('todo/claim-audit.md')).toMatch(/- \[ \] .*sess-ledgerline-export/);

  const note = brain.text('todo/claim-audit.md');
  const again = await server.start('brain-checkup');
  await server.answer(again, { choice: questions[0]?.options?.[1] });
  await server.reaches(again, 'succeeded');
  expect(brain.text('todo/claim-audit.md')).toBe(note);
  expect(await server.reaches(await server.start('manifest-sweep'), 'succeeded')).toMatchObject({
    done: 6,
  });
});

test('the manifest checker reports what is broken, in its scope alone', async () => {
  const server = await exampleBrain({
    'contexts/session-broken.yml': 'L1:\n  - wiki/gone.md\n  - now.md#nowhere\n',
  }).serve();
  const { memory } = await server.reaches(await server.start('brain-checkup'), 'failed');
  expect(JSON.stringify(memory)).toMatch(/missing_file.*broken_anchor/);
  await server.reaches(await server.start('manifest-sweep'), 'succeeded');
});

test('the release loops on a verdict, then waits for a review and an authorization', async () => {
  const brain = exampleBrain();
  const script = `
    const calls = fs.readFileSync(__dirname + '/calls', 'utf8').trim().split('\\n').length;
    const verdict = task.step === '3' ? (calls > 3 ? 'GO' : 'NON_CONFORME') : undefined;
    console.log(JSON.stringify({ verdict, tests: { failed: 0 } }));`;
  const server = await brain.serve(['--executor', brain.executor(script)]);
  const run = await server.start('harbor-release');
  for (const kind of ['review', 'authorization']) {
    expect(await server.question(run)).toMatchObject({ kind });
    expect(brain.calls().map(({ step }) => step)).toEqual([...'1231234']);
    await server.answer(run);
  }
  await server.reaches(run, 'succeeded');
});

test('the work prompt tells an agent how to claim as itself', async () => {
  const { client } = (await exampleBrain().serve()).owner;
  expect((await client.listPrompts()).prompts).toContainEqual(
    expect.objectContaining({ name: 'work' }),
  );
  const { messages } = await client.getPrompt({ name: 'work', arguments: { agent: 'debug' } });
  expect(messages[0].content.text).toContain('{"type":"task.claim","agent":"debug"}');
  await expect(client.getPrompt({ name: 'rest' })).rejects.toThrow(/no such prompt/);
});

test('the reflect prompt tells an agent how to propose as itself', async () => {
  const { client } = (await exampleBrain().serve()).owner;
  const { messages } = await client.getPrompt({ name: 'reflect', arguments: { agent: 'coach' } });
  expect(messages[0]?.content).toMatchObject({
    text: expect.stringContaining('"type":"soul.propose","agent":"coach"'),
  });
});

test('the pattern scribe proposes once it is on, and a step of its own adds no repeat', async () => {
  const server = await exampleBrain({
    'workflows/scan.yml': 'name: scan\nchain:\n  - step: 1\n    agents: [pattern-scribe]\n',
    'ambient/config.yml': 'agents:\n  pattern-scribe: true\n',
  }).serve();
  const { memory } = await server.reaches(await server.start('scan'), 'succeeded');
  expect(JSON.stringify(memory)).toContain('No new pattern');
  const { proposals } = await server.owner.read('proposals');
  expect(proposals.filter(({ by }) => by === 'pattern-scribe')).toMatchObject([
    { pattern: 'Date tests fail around midnight', file: 'wiki/conventions.md' },
  ]);
});
