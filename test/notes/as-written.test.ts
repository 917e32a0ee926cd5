import { describe, expect, it } from 'vitest';
import { openBrain } from '../brain';

const read = (session, path) => session.read(`files/${encodeURIComponent(path)}`);
const paths = (list) => list.map(({ path }) => path);

describe('to-dos', () => {
  const todosOf = async (owner) => (await owner.read('projects/a')).todos;
  async function set(owner, words, done) {
    const { path, line, revision } = (await todosOf(owner)).find(({ text }) => text === words);
    await owner.act({ type: 'todo.set', path, line, done, revision });
  }

  it('are found after a fence that opens an item, under an underlined heading, in any box', async () => {
    const { owner } = await openBrain({
      'todo/a.md':
        '- ```sh\n  - [ ] Code\n  ```\n\nKitchen\n---\n- [/] Paint\n-\u00a0[\u00a0]\u00a0Sand\n- [\u202fx] Wash\n- [1] Source\n',
    });
    expect(await todosOf(owner)).toMatchObject([
      { text: 'Paint', state: 'started', section: 'Kitchen' },
      { text: 'Sand', state: 'open' },
      { text: 'Wash', state: 'done' },
    ]);
  });

  it.each([
    ['- ⏸ Paint', '- ✅ ⏸ Paint'],
    ['## Paint ⏸️', '## Paint ✅ ⏸️'],
    ['| Paint | ⏸ |', '| Paint | ✅ ⏸ |'],
  ])('keep the pause of %s when ticked and unticked', async (paused, ticked) => {
    const { owner, text } = await openBrain({ 'todo/a.md': `${paused}\n` });
    await set(owner, 'Paint', true);
    expect(text('todo/a.md')).toBe(`${ticked}\n`);
    await set(owner, 'Paint', false);
    expect(text('todo/a.md')).toBe(`${paused}\n`);
  });

  it('are added below the code of the last one, not inside it', async () => {
    const before = '- [ ] Run\n  ```\n  a\n\n  b\n  ```\n';
    const { owner, text } = await openBrain({ 'todo/a.md': `${before}\n## Done\n` });
    await owner.act({ type: 'todo.add', project: 'a', text: 'Rest' });
    expect(text('todo/a.md')).toBe(`${before}- [ ] Rest\n\n## Done\n`);
  });
});

describe('titles and aliases', () => {
  const files = {
    'wiki/n1.md': "---\ntitle: A/B tests\naliases: [Four, list]\n---\nBaker's oven\n===\n",
    'wiki/list.md': '# List\n',
    'progression/n2.md': '# My marks\n',
  };

  it.each([
    ["baker's OVEN#Heat|it", 'wiki/n1.md'],
    ['A/B tests', 'wiki/n1.md'],
    ['Four', 'wiki/n1.md'],
    ['list', 'wiki/list.md'],
  ])('leads [[%s]] to %s, and back', async (name, path) => {
    const { owner } = await openBrain({ ...files, 'wiki/from.md': `[[${name}]]\n` });
    expect(paths((await read(owner, 'wiki/from.md')).links)).toEqual([path]);
    expect(paths((await read(owner, path)).backlinks)).toEqual(['wiki/from.md']);
  });

  it('follows a new title, and gives a fork none of a hidden note', async () => {
    const { owner, fork } = await openBrain({ ...files, 'wiki/from.md': '[[My marks]] [[New]]' });
    expect(paths((await read(owner, 'wiki/from.md')).links)).toEqual(['progression/n2.md']);
    await owner.write({ path: 'wiki/list.md', content: '# New\n' });
    expect(paths((await read(fork, 'wiki/from.md')).links)).toEqual(['wiki/list.md']);
  });
});

describe('a refusal', () => {
  it('names the folders that take a note', async () => {
    const { fork } = await openBrain({});
    const { message } = await fork.write({ path: 'recipes/rye.md', content: '# Rye\n' });
    const folders = message.match(/\w+\//g);
    expect(folders).toContain('wiki/');
    for (const folder of folders)
      expect(await fork.write({ path: `${folder}rye.md`, content: '' })).toMatchObject({
        ok: true,
      });
  });
});
