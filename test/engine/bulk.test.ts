import * as fs from 'node:fs';
import { expect, it, vi } from 'vitest';
import { makeBrain, openBrain, startEngine } from '../brain';

vi.mock('node:fs', async (original) => {
  const real = await original();
  const { lstatSync, readFileSync } = real;
  return { ...real, lstatSync: vi.fn(lstatSync), readFileSync: vi.fn(readFileSync) };
});

const many = (folder, ending) =>
  Object.fromEntries(
    Array.from({ length: 1100 }, (_, index) => [
      `${folder}/d${index % 5}/f${index}.${ending}`,
      'x',
    ]),
  );
const messages = async (who, wanted) =>
  (await who.read('health')).findings
    .filter(({ code }) => code === wanted)
    .map(({ message }) => message);
const found = async (who, word) =>
  (await who.read(`search?q=${word}`)).results.map(({ path }) => path);
const statsIn = (part) => fs.lstatSync.mock.calls.filter(([path]) => path.includes(part)).length;

it.each([
  ['ignored by name', { '.gitignore': 'agents/\nenv/\n' }, 'md'],
  [
    'ignored by its own repository',
    { '.gitignore': 'projets/\n', 'projets/app/.gitignore': '/env\n' },
    'md',
  ],
  ['of code in an ignored project', { '.gitignore': 'projets/*\n' }, 'py'],
  ['that is a virtual environment', { 'projets/app/env/pyvenv.cfg': '' }, 'py'],
])('skips a large folder %s, and names it', async (_, files, ending) => {
  const { owner, engine } = await openBrain({
    ...files,
    ...many('projets/app/env', ending),
    'projets/app/plan.md': 'quokka',
  });
  await engine.rescan();
  expect(statsIn('/env/')).toBe(0);
  expect(await found(owner, 'quokka')).toEqual(['projets/app/plan.md']);
  expect(await messages(owner, 'skipped_folder')).toEqual([
    expect.stringContaining('projets/app/env/'),
  ]);
  expect((await owner.write({ path: 'projets/app/env/a.md', content: 'Lost' })).ok).toBe(false);
});

it('reads the folders of the brain that git ignores, however large', async () => {
  const { owner } = await openBrain({
    '.gitignore': 'agents/\ntodo/\nprojets/\njournal/\n',
    ...many('projets/app/notes', 'md'),
    ...many('journal', 'md'),
    'projets/app/notes/a.md': 'quokka',
    'journal/a.md': 'quokka',
    'todo/a.md': 'quokka',
  });
  expect(await found(owner, 'quokka')).toHaveLength(3);
  expect(await messages(owner, 'skipped_folder')).toEqual([]);
});

it('drops a folder that grows into bulk, and takes it back when git no longer ignores it', async () => {
  const { owner, change } = await openBrain({
    '.gitignore': 'env/\n',
    'projets/app/env/a.md': 'quokka',
  });
  expect(await found(owner, 'quokka')).toHaveLength(1);
  await change(many('projets/app/env', 'py'));
  expect(await found(owner, 'quokka')).toEqual([]);
  await change({ '.gitignore': '' });
  expect(await found(owner, 'quokka')).toHaveLength(1);
});

it('leaves out bins and old versions', async () => {
  const paths = ['wiki/a.md', '.trash/a.md', '.stversions/wiki/a.md', 'wiki/.trash/a.md'];
  const { agent } = await openBrain(Object.fromEntries(paths.map((path) => [path, 'quokka'])));
  expect(await found(agent, 'quokka')).toEqual(['wiki/a.md']);
});

it('names a link out of the brain to those who may see its path, and looks at it once', async () => {
  const brain = makeBrain({ '../elsewhere/a.md': 'x', 'wiki/a.md': 'x' });
  fs.symlinkSync(brain.at('../elsewhere'), brain.at('wiki/shared'));
  fs.symlinkSync(brain.at('../elsewhere/a.md'), brain.at('agents/linked.md'));
  const { owner, fork, engine } = await startEngine(brain);
  const named = await messages(owner, 'outside_link');
  expect(named.map((text) => text.split(' ')[0]).sort()).toEqual([
    'agents/linked.md',
    'wiki/shared',
  ]);
  expect(named.join()).not.toContain('elsewhere');
  expect(await messages(fork, 'outside_link')).toEqual([expect.stringContaining('wiki/shared')]);
  fs.lstatSync.mockClear();
  await owner.write({ path: 'wiki/b.md', content: 'New' });
  await engine.rescan();
  expect(statsIn('wiki/shared')).toBe(1);
});

it('writes into a folder whose name is stored decomposed', async () => {
  const stored = 'projets/été'.normalize('NFD');
  const { owner, at, text } = await openBrain({ [`${stored}/a.md`]: 'Old' });
  const path = 'projets/été/idée.md'.normalize('NFC');
  expect((await owner.write({ path, content: 'New' })).ok).toBe(true);
  expect(fs.readdirSync(at('projets')).filter((name) => name.normalize() === 'été')).toHaveLength(
    1,
  );
  expect(text(`${stored}/idée.md`)).toBe('New');
  expect((await owner.read(`files/${encodeURI(path)}`)).content).toBe('New');
});

it('reads a file again after it ran out of descriptors', async () => {
  const { owner } = await openBrain({ 'now.md': 'Shipping' });
  const read = fs.readFileSync.getMockImplementation();
  fs.readFileSync.mockImplementation((path, ...rest) => {
    if (String(path).endsWith('/now.md')) throw Object.assign(new Error(), { code: 'EMFILE' });
    return read(path, ...rest);
  });
  expect((await owner.read('state')).now.content).toBe('');
  fs.readFileSync.mockImplementation(read);
  await expect
    .poll(async () => (await owner.read('state')).now.content, { timeout: 10_000 })
    .toBe('Shipping');
});
