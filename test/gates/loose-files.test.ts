import { expect, it } from 'vitest';
import { openBrain } from '../brain';
import { agentFile, smallBrain } from '../small-brain';

const compose = smallBrain['brain-compose.yml'];

it('lists for a fork only the sessions that it can get', async () => {
  const { owner, fork } = await openBrain({
    'brain-compose.yml': compose.replace('[work]', '[work, paid, ghost]'),
    'contexts/session-paid.yml': 'tier_required: pro\nL1: [now.md]\n',
  });
  expect((await owner.read('gates')).tiers[0].sessions).toEqual(['work', 'paid', 'ghost']);
  expect(await fork.read('gates')).toMatchObject({
    sessions: [{ id: 'work' }],
    tiers: [{ sessions: ['work'] }],
  });
});

it.for([
  ['brain-compose.YML', 3],
  ['brain-compose.yml.txt', 0],
  ['brain_compose.yml', 0],
] as const)('names %s in Feature Gates and in Health', async ([path, count]) => {
  const { owner } = await openBrain({ 'brain-compose.yml': null, [path]: compose });
  const { tiers, diagnostics } = await owner.read('gates');
  expect(tiers).toHaveLength(count);
  expect(diagnostics[0]).toMatchObject({ code: 'misnamed', path });
  expect(JSON.stringify(await owner.read('health'))).toContain(diagnostics[0].message);
});

it.for([
  ['\u200b', '200B'],
  ['\u2060', '2060'],
  ['\ufeff\u200e', '200E'],
  ['\u001b', '001B'],
])('reads front matter behind an invisible character, and names it: %j', async ([mark, code]) => {
  const { owner, fork } = await openBrain({
    'agents/debug.md': mark + agentFile('project'),
    'wiki/marked.md': `${mark}---\nscope: kernel\n---\nZanzibar\n`,
    'wiki/plain.md': `${mark}---\nscope: project\n---\nZanzibar\n`,
  });
  expect((await fork.read('gates')).agents).toContainEqual({ id: 'debug', zone: 'project' });
  expect(JSON.stringify(await owner.read('health'))).toContain(`U+${code}`);
  const { results } = await fork.read('search?q=Zanzibar');
  expect(results.map(({ path }) => path)).toEqual(['wiki/plain.md']);
});
