import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { openBrain, startEngine } from '../brain';
import { layouts, makeThirdBrain } from '../third-brain';
import { move, warningsOf } from './moving';

describe('the links of a moved note', () => {
  const fromTop =
    '[k](KERNEL.md) [g](progression/goals.md) [n](todo/later.md) [b](brain/focus2.md) [t](/x.md)';

  it.each(['owner', 'fork'])('stay as they are from the top, when the %s moves it', async (who) => {
    const brain = await openBrain({ 'wiki/a.md': fromTop, 'progression/goals.md': '' });
    await move(brain[who], 'wiki/a.md', 'workspace/a.md');
    expect(brain.text('workspace/a.md')).toBe(fromTop);
  });

  it('tell a fork the same, whichever hidden files there are', async () => {
    const note = { 'wiki/a.md': '[r](README.md)\n[[goals]]\n', 'wiki/b.md': '[[plans]] [[a]]\n' };
    const hidden = { 'README.md': '', 'progression/goals.md': '[[a]]', 'progression/plans.md': '' };
    const [bare, full] = [await openBrain(note), await openBrain({ ...note, ...hidden })];
    const review = ({ fork }) => move(fork, 'wiki/a.md', 'todo/x/plans.md', { dryRun: true });
    expect(await review(full)).toEqual(await review(bare));
    expect(warningsOf(await review(full))).toEqual([
      expect.stringMatching(/^todo\/x\/plans.md, line 1: .*Check it/),
      expect.stringMatching(/^wiki\/b.md, line 1: .*will now lead to todo\/x\/plans.md/),
      expect.stringMatching(/^Files that you cannot read .* links to wiki\/a.md/),
    ]);
  });
});

describe('a link to a moved note', () => {
  it.each([
    ['<a href="oven.md#top">x</a>', '<a href="Baker%27s%20oven.md#top">x</a>'],
    ["<p><img src='oven.md'></p>", "<p><img src='Baker%27s%20oven.md'></p>"],
    ['![[oven|300]]', "![[Baker's oven|300]]"],
    ['[[oven]]\n\n[oven]: oven.md', "[[Baker's oven]]\n\n[Baker's oven]: Baker's%20oven.md"],
    ['[[oven]]\n\n[Oven]: https://a.test', "[[Baker's oven]]\n\n[Baker's oven]: https://a.test"],
    [
      '[[oven]] [x][oven]\n\n[oven]: oven.md\n',
      "[[Baker's oven]] [x][oven]\n\n[oven]: Baker's%20oven.md\n[Baker's oven]: Baker's%20oven.md\n",
    ],
    ['[[oven]]\n```\n[oven]: oven.md\n```', "[[Baker's oven]]\n```\n[oven]: oven.md\n```"],
  ])('is rewritten in %j', async (before, after) => {
    const { owner, text } = await openBrain({ 'wiki/oven.md': '# Oven\n', 'wiki/a.md': before });
    await move(owner, 'wiki/oven.md', "wiki/Baker's oven.md");
    expect(text('wiki/a.md')).toBe(after);
  });

  it('leaves front matter valid, or is named', async () => {
    const { owner, text } = await openBrain({
      'wiki/oven.md': '',
      'wiki/a.md': `---\nup: '[[oven]]'\nsee: ["[[oven]]"]\n---\n`,
      'wiki/b.md': '---\nup: [[oven]]\n---\n[[oven]]',
    });
    await move(owner, 'wiki/oven.md', "wiki/Baker's oven.md");
    const link = "[[Baker's oven]]";
    expect(parse(text('wiki/a.md').split('---')[1])).toEqual({ up: link, see: [link] });
    const moved = await move(owner, "wiki/Baker's oven.md", 'wiki/@home.md');
    expect(parse(text('wiki/a.md').split('---')[1]).up).toBe('[[@home]]');
    expect(moved.notRewritten).toEqual(['wiki/b.md']);
    expect(text('wiki/b.md')).toBe(`---\nup: ${link}\n---\n[[@home]]`);
  });

  it('gets a path that a vault opened at wiki/ has', async () => {
    const { owner, text } = await openBrain({
      'wiki/tools/oven.md': '',
      'wiki/stove.md': '',
      'wiki/a.md': '[[oven]]',
      'wiki/tools/b.md': '[[stove]]',
    });
    await move(owner, 'wiki/tools/oven.md', 'wiki/tools/stove.md');
    expect([text('wiki/a.md'), text('wiki/tools/b.md')]).toEqual([
      '[[tools/stove]]',
      '[[../stove]]',
    ]);
  });

  it('is named if it is a symbolic link, or in a file named like a hidden agent', async () => {
    const { fork, at, change } = await openBrain({ 'contexts/my diary.yml': 'a: wiki/guide.md' });
    symlinkSync('guide.md', at('wiki/manual.md'));
    await change({});
    const review = await move(fork, 'wiki/guide.md', 'wiki/my diary.md', { dryRun: true });
    expect(warningsOf(review).join('\n')).toMatch(/my diary.yml[^]*wiki\/manual.md is a symbolic/);
  });
});

it('shows a move as a move, in the review, the history and the undo', async () => {
  const lines = Array.from({ length: 20 }, (_, n) => `Line ${n}\n`).join('');
  const { owner } = await openBrain({ 'wiki/a.md': `${lines}[g](guide.md)\n` });
  const [from, path] = ['wiki/a.md', 'workspace/a.md'];
  const { diffs } = await move(owner, from, path, { dryRun: true });
  expect(diffs).toMatchObject([{ kind: 'moved', from, path, added: 1, removed: 1 }]);
  expect(diffs[0].patch).toContain('+[g](../wiki/guide.md)');
  const { change } = await move(owner, from, path);
  expect((await owner.read(`history/${change}`)).diffs).toEqual(diffs);
  const undo = await owner.act({ type: 'history.undo', change }, { dryRun: true });
  expect(undo.diffs).toMatchObject([{ kind: 'moved', from: path, path: from }]);
});

it('shows a fork only the new file of a move from a hidden folder', async () => {
  const { owner, fork } = await openBrain({ 'progression/zzplan.md': 'Bake.\n' });
  const { change } = await move(owner, 'progression/zzplan.md', 'wiki/plan.md');
  expect((await owner.read(`history/${change}`)).diffs[0].from).toBe('progression/zzplan.md');
  const seen = await fork.read(`history/${change}`);
  expect(seen.diffs).toMatchObject([{ kind: 'created', path: 'wiki/plan.md' }]);
  expect(JSON.stringify(seen)).not.toContain('zzplan');
});

it('names the character, or the folders that work', async () => {
  const { owner, fork } = await openBrain({ 'wiki/a.md': '[[guide]]', 'progression/x.md': '' });
  const refusal = async (who, to) => (await move(who, 'wiki/guide.md', to)).message;
  expect(await refusal(owner, 'wiki/Why?.md')).toContain('the character ?');
  expect(await refusal(owner, 'wiki/C#.md')).toContain('the character #');
  expect(await refusal(owner, 'wiki/etc./a.md')).toContain('ends with a dot');
  expect(await refusal(owner, 'recipes/a.md')).toContain(
    'progression/, projets/, wiki/, workspace/',
  );
  expect(await refusal(fork, 'recipes/a.md')).toContain('notes: projets/, wiki/, workspace/.');
  const created = await fork.write({ path: 'recipes/a.md', content: '', revision: 'absent' });
  expect(created.message).toContain('notes: projets/, wiki/, workspace/.');
});

describe('a project', () => {
  const item = (key) => `---\nfiche: ${key}\n---\n\n### [${key}] Bake\n`;
  const files = {
    'projets/bakery.md': '---\nname: bakery\nprefixe: BK\n---\n# Bakery\n',
    'workspace/backlog/bakery/BK-1.md': `${item('BK-1')}[n](BK-1-notes.md) [[bakery]]\n`,
    'workspace/backlog/bakery/BK-1-notes.md': item('BK-1'),
    'projets/mill.md': '---\nprefixe: MI\n---\n',
    'workspace/backlog/mill/MI-1.md': item('MI-1'),
    'workspace/copy.md': '---\nprefixe: BK\n---\n',
  };
  const open = (extra = {}) => startEngine(makeThirdBrain(layouts[0], { ...files, ...extra }));

  it('is renamed whole, and comes back whole', async () => {
    const { owner, text, exists } = await open();
    const { change } = await move(owner, 'projets/bakery.md', 'projets/bread.md');
    const ids = (await owner.read('projects')).projects.map(({ id }) => id);
    expect([ids.includes('bread'), ids.includes('bakery')]).toEqual([true, false]);
    expect(text('projets/bread.md')).toContain('name: bread');
    expect(text('workspace/backlog/bread/BK-1.md')).toContain(
      '[n](BK-1-notes.md) [[projets/bread]]',
    );
    await owner.act({ type: 'history.undo', change });
    expect(Object.keys(files).map(text)).toEqual(Object.values(files));

    expect(exists('workspace/backlog/bread/backlog.md')).toBe(false);
    await move(owner, 'projets/bakery.md', 'projets/bread.md');
    const added = await owner.act({ type: 'todo.add', project: 'bread', text: 'Sell' });
    expect(added.path).toBe('workspace/backlog/bread/BK-2.md');
    expect(text('workspace/backlog/bread/backlog.md')).toMatch(/BK-1[^]*BK-2/);
  });

  it('takes its list along in CORTEX 0.9', async () => {
    const { fork, text } = await openBrain({ 'todo/shop.md': '- [ ] Open\n' });
    expect((await move(fork, 'todo/shop.md', 'todo/store.md')).message).toContain(
      'rename its note',
    );
    await move(fork, 'projets/shop.md', 'projets/store.md');
    expect(text('todo/store.md')).toBe('- [ ] Open\n');
  });

  it('is not split, and uses no key twice', async () => {
    const { owner, snapshot } = await open({
      'workspace/backlog/mill/plan.png': Buffer.from([0, 1, 2]),
      'workspace/backlog/oven/OV-1.md': item('OV-1'),
    });
    const before = snapshot();
    const folder = 'workspace/backlog/bakery';
    for (const [from, to, cause] of [
      [`${folder}/BK-1.md`, `${folder}/Bake.md`, 'holds to-dos of the project bakery'],
      [`${folder}/BK-1.md`, 'workspace/backlog/mill/MI-2.md', 'holds to-dos'],
      [`${folder}/BK-1-notes.md`, `${folder}/BK-2.md`, 'BK-1 is already used'],
      ['workspace/copy.md', 'projets/copy.md', 'BK is already used in projets/bakery.md'],
      ['projets/bakery.md', 'projets/old/bakery.md', 'set its status to archived'],
      ['projets/bakery.md', 'projets/oven.md', 'oven already has to-dos'],
      ['projets/mill.md', 'projets/flour.md', 'can only be renamed whole'],
    ])
      expect((await move(owner, from, to)).message).toContain(cause);
    expect(snapshot()).toMatchObject(before);
  });

  it('keeps its name while a claim is open in it', async () => {
    const { owner } = await openBrain({
      'claims/sess-1.yml': 'sess_id: sess-1\nstatus: open\nscope: projets/shop.md\n',
    });
    const { message } = await move(owner, 'projets/shop.md', 'projets/store.md');
    expect(message).toContain('sess-1 is still open');
  });
});
