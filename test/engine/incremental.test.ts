import { expect, it, vi } from 'vitest';
import { shownData } from '@/lib/access/redaction';
import { parseYaml } from '@/lib/base/yaml/parse';
import { openBrain } from '../brain';
import { agentFile } from '../small-brain';

vi.mock('@/lib/access/redaction', { spy: true });
vi.mock('@/lib/base/yaml/parse', { spy: true });

it('parses one file when one agent changes, with every main view open', async () => {
  const agents = Array.from({ length: 200 }, (_, index) => [
    `agents/a${index}.md`,
    agentFile('project'),
  ]);
  const { owner, change } = await openBrain(Object.fromEntries(agents));
  for (const view of [
    'overview',
    'notifications',
    'graph',
    'activity',
    'state',
    'health',
    'gates',
  ]) {
    await owner.subscribe(view);
    await owner.read(view);
  }
  parseYaml.mockClear();
  await change({ 'agents/a7.md': agentFile('personal', { receives: ['human'] }) });
  const { nodes, edges } = await owner.read('graph');
  expect(nodes.find(({ id }) => id === 'a7').zone).toBe('personal');
  expect(edges.filter(({ to }) => to === 'a7')).toMatchObject([{ from: 'human' }]);
  expect(parseYaml).toHaveBeenCalledTimes(1);
});

it('judges again for a fork only what names the agent that changed', async () => {
  const agents = Array.from({ length: 50 }, (_, index) => [
    `agents/a${index}.md`,
    agentFile('project', { receives: [index === 3 ? 'a7' : 'human'] }),
  ]);
  const { fork, change } = await openBrain(Object.fromEntries(agents));
  await fork.subscribe('graph');
  const protocol = async () => (await fork.read('agents/a3')).protocol;
  expect(await protocol()).toContain('a7');

  parseYaml.mockClear();
  await change({ 'agents/a7.md': agentFile('personal') });
  expect((await fork.read('graph')).nodes.map(({ id }) => id)).not.toContain('a7');
  expect(await protocol()).not.toContain('a7');
  // a7 once, a3 twice (whole, and as the fork sees it), the manifest three times, and no other agent.
  expect(parseYaml).toHaveBeenCalledTimes(6);

  await change({ 'agents/a7.md': agentFile('project') });
  expect(await protocol()).toContain('a7');
});

it('looks for hidden names in every claim again only when a hidden claim comes', async () => {
  const claim = (scope, story = 'Plain') =>
    `status: open\nscope: ${scope}\nstory_angle: ${story}\n`;
  const { fork, change } = await openBrain({ 'claims/sess-a.yml': claim('wiki/', 'After sess-c') });
  await fork.subscribe('state');
  const story = async () =>
    (await fork.read('state')).claims.find(({ id }) => id === 'sess-a').story;
  const looks = () => shownData.mock.calls.filter(([, row]) => row?.story_angle === 'After sess-c');
  expect(await story()).toBe('After sess-c');
  expect(looks()).toHaveLength(1);

  await change({ 'claims/sess-b.yml': claim('todo/') });
  expect((await fork.read('state')).page.total).toBe(2);
  expect(looks()).toHaveLength(1);

  await change({ 'claims/sess-c.yml': claim('KERNEL.md') });
  expect(await story()).toMatch(/^After locked-/);
});
