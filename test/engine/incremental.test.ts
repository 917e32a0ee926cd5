import { expect, it, vi } from 'vitest';
import { parseYaml } from '@/lib/base/yaml/parse';
import { openBrain } from '../brain';
import { agentFile } from '../small-brain';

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
