import { expect, it } from 'vitest';
import { openBrain } from '../brain';
import { smallBrain } from '../small-brain';

const own = ['progression/skills.md', 'profil/capital.md', 'profil/decisions/1-bread.md'];
const files = {
  ...Object.fromEntries(own.map((path) => [path, 'zzown\n'])),
  'focus.md': 'Bake\n',
  'profil/decisions/2-core.md': '---\nscope: kernel\n---\nzzown\n',
  'agent-memory/debug/soul.md': 'Calm\n',
};
const ownBrain = {
  'brain-compose.yml': smallBrain['brain-compose.yml'].replace(
    'kerneluser: true',
    'kerneluser: false',
  ),
};

it.each([
  ['the owner', {}],
  ['a fork in their own brain', ownBrain],
])('lets %s edit and search their own layer, and no fork link', async (_who, compose) => {
  const { owner, fork, agent } = await openBrain({ ...files, ...compose });
  const found = async (session) =>
    (await session.read('search?q=zzown')).results.map(({ path }) => path).sort();
  expect([await found(owner), await found(fork)]).toEqual([own.toSorted(), []]);
  const saves = async (session, path) => (await session.write({ path, content: 'New\n' })).ok;
  for (const path of [...own, 'focus.md'])
    expect([await saves(owner, path), await saves(fork, path)], path).toEqual([true, false]);
  for (const path of own) expect(await saves(agent, path), path).toBe(false);
  for (const path of ['profil/decisions/2-core.md', 'agent-memory/debug/soul.md', 'now.md'])
    expect(await saves(owner, path), path).toBe(false);
});

it('tells the owner alone that a kernel file is one', async () => {
  const { owner, fork } = await openBrain(files);
  for (const path of ['KERNEL.md', 'profil/decisions/2-core.md']) {
    expect((await owner.attempt(`files/${path}`)).message).toMatch(/kernel file.*on disk/);
    expect((await owner.write({ path, content: '' })).message).toMatch(/kernel file.*on disk/);
    expect(await fork.attempt(`files/${path}`)).toEqual(await fork.attempt('files/wiki/none.md'));
  }
  expect((await owner.attempt('files/scripts/none.sh')).message).toMatch(/No such file/);
});
