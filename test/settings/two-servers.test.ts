import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { makeBrain } from '../brain';
import { serveBrain } from '../sturdy/served';

it('keeps every setting that two servers acknowledged, and shows it on both', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `shop-${index}`);
  const brain = makeBrain(
    Object.fromEntries(names.map((name) => [`projets/${name}.md`, '# Shop\n'])),
  );
  const folder = brain.at('../repository');
  execFileSync('git', ['init', '-q', folder]);
  const author = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com'];
  execFileSync('git', [...author, 'commit', '-q', '--allow-empty', '-m', 'Start'], { cwd: folder });
  const servers = [await serveBrain(brain), await serveBrain(brain)];
  const results = await Promise.all(
    names.map((project, index) =>
      servers[index % 2].write({
        action: { type: 'settings.set', project: { name: project, folder } },
      }),
    ),
  );
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  for (const server of servers)
    await expect
      .poll(async () => JSON.stringify(await server.view('settings')).split(folder).length - 1)
      .toBe(names.length);
});
