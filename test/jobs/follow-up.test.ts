import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exampleBrain } from '../workflows/served-brain';

test("a fork's follow-up needs the host's word again, and no conversation is in the brain", async () => {
  const brain = exampleBrain();
  const server = await brain.serve(['--executor', brain.executor("console.log('Forty-two')")]);
  const fork = await server.as('fork');
  const { run } = await fork.act({ type: 'run.start', task: 'Ponder {{project}}' });
  await server.answer(run);
  expect(await server.reaches(run, 'succeeded')).toMatchObject({ title: 'Ponder {{project}}' });

  await fork.act({ type: 'run.intervene', run, note: 'Think harder' });
  await server.question(run);
  expect(brain.calls()).toHaveLength(1);
  await server.answer(run);
  await server.reaches(run, 'succeeded');
  expect(brain.calls()[1]?.input).toContain('Think harder');
  expect((await fork.read(`runs/${run}`)).job.conversation).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ from: 'worker', text: expect.stringContaining('Forty-two') }),
      expect.objectContaining({ from: 'person', text: 'Think harder' }),
    ]),
  );
  const stored = ['jsonl', 'yml'].map((kind) =>
    readFileSync(brain.at(`ambient/runs/${run}.${kind}`)),
  );
  expect(stored.join()).toContain('Ponder');
  expect(stored.join()).not.toMatch(/Forty-two|Think harder/);
});

test('a to-do of a project with no repository waits for one, unless it is not code', async () => {
  const brain = exampleBrain({ 'todo/garden.md': '- [ ] Plan the beds\n- [ ] Write the app\n' });
  const server = await brain.serve(['--executor', brain.executor("console.log('Three beds')")]);
  const give = async (line: number, noRepository?: boolean) =>
    (
      await server.owner.act({
        type: 'run.start',
        todo: { path: 'todo/garden.md', line },
        noRepository,
      })
    ).run;
  const [code, plan] = [await give(2), await give(1, true)];
  await server.answer(plan);
  expect(await server.reaches(plan, 'succeeded')).toMatchObject({ job: { state: 'done' } });
  expect(await server.read(code)).toMatchObject({ reason: expect.stringContaining('repository') });
  expect(brain.calls()).toHaveLength(1);
});
