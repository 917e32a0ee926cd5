import { describe, expect, it } from 'vitest';
import { openBrain } from '../brain';
import { agentFile } from '../small-brain';
import { move, read } from './moving';

const paths = (list) => list.map(({ path }) => path);

describe('links', () => {
  it.each([
    ['[a](../todo/list.md#top "Title")', 'todo/list.md'],
    ['[a](Cr%C3%A8me%20anglaise.md)', 'wiki/Cre\u0300me anglaise.md'],
    ['[a](<Crème anglaise.md>)', 'wiki/Cre\u0300me anglaise.md'],
    ['[a]: /todo/list.md', 'todo/list.md'],
    ['[[crème anglaise#Eggs|custard]]', 'wiki/Cre\u0300me anglaise.md'],
    ['| [[todo/list\\|the list]] |', 'todo/list.md'],
    ['[[list]]', 'wiki/list.md'],
    ['`todo/list.md`', 'todo/list.md'],
    ['`brain/agents/debug.md#detail`', 'agents/debug.md'],
    ['```\n[[list]]\n```', undefined],
    ['`[[list]]` and [a](https://example.com/list.md)', undefined],
    ['[a](../../wiki/list.md)', undefined],
  ])('reads %s', async (text, target) => {
    const { owner } = await openBrain({
      'wiki/a.md': `\ufeff# A\r\n\r\n${text}`,
      'wiki/list.md': '',
      'todo/list.md': '',
      'wiki/Cre\u0300me anglaise.md': '',
    });
    expect(paths((await read(owner, 'wiki/a.md')).links)).toEqual(target ? [target] : []);
    expect(
      paths((await read(owner, target ?? 'wiki/list.md')).backlinks).includes('wiki/a.md'),
    ).toBe(!!target);
  });

  it('follows the disk, and tells a fork nothing of what is hidden', async () => {
    const { owner, fork, change } = await openBrain({ 'wiki/a.md': '[[goals]]\n' });
    const before = [await read(fork, 'wiki/a.md'), await fork.read('notes')];
    expect((await read(owner, 'wiki/a.md')).links).toEqual([]);
    await change({ 'progression/goals.md': 'See [[a]].\n' });
    expect(await read(owner, 'wiki/a.md')).toMatchObject({
      links: [{ path: 'progression/goals.md' }],
      backlinks: [{ path: 'progression/goals.md', excerpt: 'See a.' }],
    });
    expect((await owner.read('notes')).entries).toContainEqual({ path: 'progression', files: 1 });
    expect([await read(fork, 'wiki/a.md'), await fork.read('notes')]).toEqual(before);
    await change({ progression: null });
    expect((await read(owner, 'wiki/a.md')).backlinks).toEqual([]);
    expect(paths((await owner.read('notes')).entries)).not.toContain('progression');
  });
});

describe('a move', () => {
  const files = {
    'wiki/bread.md': '\ufeff[b](b.md) [self](bread.md#x) [gone](img/none.png) [[b]] `wiki/b.md`',
    'wiki/b.md':
      '[x](bread.md#crust)\r\n[[bread|Bread]] `wiki/bread.md`\r\n```\r\n[[bread]]\r\n```',
    'progression/diary.md': '[[wiki/bread]]\n',
    'agents/baker.md': agentFile('project', { body: 'Read `wiki/bread.md`.' }),
    'contexts/session-bake.yml': 'L1: [wiki/bread.md]\n',
  };
  const to = 'projets/shop/rye loaf.md';

  it('rewrites the links that the mover may edit, names the rest, and is undone whole', async () => {
    const { owner, text, exists } = await openBrain(files);
    const moved = await move(owner, 'wiki/bread.md', to);
    expect(moved.notRewritten).toEqual(['agents/baker.md', 'contexts/session-bake.yml']);
    expect([text(to), text('wiki/b.md'), text('progression/diary.md')]).toEqual([
      '\ufeff[b](../../wiki/b.md) [self](rye%20loaf.md#x) [gone](../../wiki/img/none.png) [[b]] `wiki/b.md`',
      `[x](../projets/shop/rye%20loaf.md#crust)\r\n[[rye loaf|Bread]] \`${to}\`\r\n\`\`\`\r\n[[bread]]\r\n\`\`\``,
      '[[projets/shop/rye loaf]]\n',
    ]);
    expect(exists('wiki/bread.md')).toBe(false);
    await owner.act({ type: 'history.undo', change: moved.change });
    expect(Object.keys(files).map(text)).toEqual(Object.values(files));
    expect(exists(to)).toBe(false);
  });

  it('by a fork neither changes nor names a hidden note', async () => {
    const { fork, text } = await openBrain(files);
    const answers = [
      await move(fork, 'wiki/bread.md', to, { dryRun: true }),
      await move(fork, 'wiki/bread.md', to),
    ];
    for (const answer of answers) {
      expect(JSON.stringify(answer)).toContain('agents/baker.md');
      expect(JSON.stringify(answer)).not.toContain('diary');
    }
    expect(text('progression/diary.md')).toBe(files['progression/diary.md']);
  });

  it('does not take over the links to another note of its new name', async () => {
    const { owner, text } = await openBrain({
      ...files,
      'todo/rye.md': '',
      'wiki/c.md': '[[rye]] [[bread]]',
    });
    await move(owner, 'wiki/bread.md', 'wiki/rye.md');
    expect(text('wiki/c.md')).toBe('[[todo/rye]] [[rye]]');
  });

  it('warns when more people could read the note, and keeps a private name out of the history', async () => {
    const { owner, fork } = await openBrain(files);
    const { effects } = await move(owner, 'progression/diary.md', 'wiki/diary.md', {
      dryRun: true,
    });
    expect(effects).toContainEqual({ tone: 'warn', text: expect.stringMatching(/fork link/) });
    await move(owner, 'wiki/guide.md', 'progression/my zzplan.md');
    const { changes } = await fork.read('history');
    expect([changes.length, JSON.stringify(changes).includes('zzplan')]).toEqual([1, false]);
  });

  it('warns when a rewritten link will show a hidden name', async () => {
    const { owner } = await openBrain(files);
    const telling = async (to: string) =>
      (await move(owner, 'wiki/bread.md', to, { dryRun: true })).effects
        .filter(({ text }) => text.includes('new name'))
        .map(({ text }) => text.split(' ')[0]);
    expect(await telling(to)).toEqual([]);
    expect(await telling('progression/plan.md')).toEqual(['wiki/b.md']);
    expect(await telling('vie/plan.md')).toEqual(['progression/diary.md', 'wiki/b.md']);
  });

  it('is refused when it could lose something', async () => {
    const { owner, agent, snapshot } = await openBrain({
      ...files,
      'wiki/key.md': `ghp_${'a1B2c3'.repeat(6)}`,
    });
    const before = snapshot();
    const answers = [
      await move(owner, 'wiki/bread.md', 'wiki/b.md'),
      await owner.act({ type: 'note.move', path: 'wiki/bread.md', to, revision: 'old' }),
      await move(owner, 'wiki/bread.md', 'scripts/bread.md'),
      await move(owner, 'agents/baker.md', to),
      await move(agent, 'wiki/bread.md', to),
      await move(owner, 'wiki/bread.md', 'wiki/bread.txt'),
      await move(owner, 'wiki/key.md', to),
      await move(owner, 'wiki/bread.md', 'wiki/Bread.md'),
      await move(owner, 'wiki/bread.md', 'Wiki/bread.md'),
    ];
    expect(answers.map(({ code }) => code).join(' ')).toBe(
      'conflict conflict forbidden forbidden forbidden invalid invalid invalid invalid',
    );
    expect(snapshot()).toMatchObject(before);
  });

  it('has a sibling that deletes, with a warning and an undo', async () => {
    const { owner, text, exists } = await openBrain(files);
    const path = 'wiki/bread.md';
    const action = { type: 'note.delete', path, revision: (await read(owner, path)).revision };
    expect(JSON.stringify((await owner.act(action, { dryRun: true })).effects)).toContain(
      'wiki/b.md',
    );
    const { change } = await owner.act(action);
    expect(exists(path)).toBe(false);
    await owner.act({ type: 'history.undo', change });
    expect(text(path)).toBe(files[path]);
  });
});

it('keeps search in step with edits, marks and deletions', async () => {
  const many = (text) =>
    Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`wiki/n${n}.md`, text]));
  const { fork, change } = await openBrain({
    ...many('zzold'),
    'wiki/a.md': 'zzÉté 東京都',
    'wiki/b.md': 'zzete',
  });
  const found = async (q) =>
    paths((await fork.read(`search?q=${encodeURIComponent(q)}`)).results).sort();
  expect([await found('zzet'), await found('京都')]).toEqual([
    ['wiki/a.md', 'wiki/b.md'],
    ['wiki/a.md'],
  ]);
  await change({
    ...many(null),
    'wiki/b.md': '---\nscope: kernel\n---\nzzete',
    'wiki/c.md': 'zzeternal',
  });
  expect([await found('zzet'), await found('zzold')]).toEqual([['wiki/a.md', 'wiki/c.md'], []]);
});
