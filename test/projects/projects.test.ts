import { describe, expect, it } from 'vitest';
import { openBrain, startEngine } from '../brain';
import { makeThirdBrain } from '../third-brain';

const NOON = new Date(2026, 2, 22, 12).getTime();
const clock = { now: () => NOON };

const todosOf = async (client, id) => (await client.read(`projects/${id}`)).todos;

async function set(client, id, words, done) {
  const todos = await todosOf(client, id);
  const { path, line, revision } = todos.find(({ text }) => text === words);
  return client.act({ type: 'todo.set', path, line, done, revision });
}

describe('to-dos in todo/', () => {
  const list = [
    '# Café',
    '> ⬜ open · ✅ done',
    '## Soon',
    '- [ ] Grind',
    '  * [X] **Buy** beans',
    '- ⬜ Roast',
    '🔄 Brew',
    '```',
    '- [ ] An example',
    '```',
    '<!--',
    '- [ ] Dropped',
    '-->',
    '| 1 | Taste | ⬜ |',
    '## Open a stall',
    '> Planifié : demain',
    '## Done',
    '- ✅ Paint',
  ];

  it.each([
    ['clean', 'café', list.join('\n') + '\n'],
    ['Windows', 'café', `\ufeff${list.join('\r\n')}`],
    ['NFD', 'café'.normalize('NFD'), list.join('\n').normalize('NFD')],
  ])('reads, ticks and adds to a %s file, and keeps its other bytes', async (_, name, text) => {
    const path = `todo/${name}.md`;
    const { owner, text: read } = await openBrain({ [path]: text });
    const id = encodeURIComponent('café');
    expect((await todosOf(owner, id)).map(({ line, text, state }) => [line, text, state])).toEqual([
      [4, 'Grind', 'open'],
      [5, 'Buy beans', 'done'],
      [6, 'Roast', 'open'],
      [7, 'Brew', 'started'],
      [14, '1 · Taste', 'open'],
      [15, 'Open a stall', 'open'],
      [18, 'Paint', 'done'],
    ]);
    for (const words of ['Grind', '1 · Taste', 'Open a stall']) await set(owner, id, words, true);
    await owner.act({ type: 'todo.add', project: 'café', text: 'Serve $& more' });
    await set(owner, id, 'Paint', false);
    expect(read(path)).toBe(
      text
        .replace('[ ] Grind', '[x] Grind')
        .replace('Taste | ⬜', 'Taste | ✅')
        .replace('## Open', '## ✅ Open')
        .replace('✅ Paint', '⬜ Paint')
        .replace(/Roast(\r?\n)/, (line, end) => `${line}- ⬜ Serve $& more${end}`),
    );
  });

  it('never adds a to-do that would not show', async () => {
    const unclosed = '# Tea\n\n```\nnpm test\n';
    const { owner, text } = await openBrain({ 'todo/a.md': '- ⬜ Roast\n', 'todo/b.md': unclosed });
    const add = (project) => owner.act({ type: 'todo.add', project, text: 'Swap the ✅ icon' });
    await add('a');
    expect((await todosOf(owner, 'a'))[1]).toMatchObject({ text: 'Swap the ✅ icon', done: false });
    expect(await add('b')).toMatchObject({
      code: 'invalid',
      message: expect.stringContaining('code block'),
    });
    expect(text('todo/b.md')).toBe(unclosed);
  });

  it('refuses a line that has moved or is no to-do, and a file that is no list', async () => {
    const { owner, change } = await openBrain({
      'todo/a.md': '# A\n- [ ] One\n',
      'wiki/b.md': '# A\n- [ ] One\n',
    });
    const [{ path, line, revision }] = await todosOf(owner, 'a');
    const tick = (rest) =>
      owner.act({ type: 'todo.set', path, line, revision, done: true, ...rest });
    expect(await tick({ line: 1 })).toMatchObject({ code: 'invalid' });
    expect(await tick({ path: 'wiki/b.md' })).toMatchObject({ code: 'invalid' });
    expect(await tick({ done: false })).toMatchObject({ ok: true, change: null });
    expect(await owner.act({ type: 'todo.add', project: 'a', text: 'a\nb' })).toMatchObject({
      code: 'invalid',
    });
    expect(await owner.act({ type: 'todo.add', project: 'z', text: 'a' })).toMatchObject({
      code: 'not_found',
    });
    await change({ [path]: '# A\n- [ ] Zero\n- [ ] One\n' });
    expect(await tick({})).toMatchObject({ code: 'conflict' });
  });
});

describe('a backlog of CORTEX 3', () => {
  const first =
    '---\nfiche: OV-1\n---\n\n### [OV-1] Take orders\n\n- [x] A basket\n- [ ] Payment\n';
  const open = () =>
    startEngine(
      makeThirdBrain('fork', {
        'projets/oven.md': '---\nprefixe: OV\n---\n# Oven\n',
        'projets/over.md': '# Over\n',
        'workspace/backlog/oven/backlog.md': '| [OV-1](OV-1.md) | ✅ |\n',
        'workspace/backlog/oven/OV-1.md': first,
        'workspace/backlog/oven/OV-2.md': '### ✅ [OV-2] Buy it\n\n> **Clôture** : bought\n',
        'workspace/backlog/oven/OV-10.md':
          '### [OV-10] Heat\n\n### [OV-10] Hot — ✅ 🤖 livré le 01/03\n',
        'workspace/backlog/oven/OV-10-notes.md': '### [OV-10] An annex\n',
      }),
      clock,
    );

  it('has one to-do for each file, whose last entry says its state', async () => {
    const { owner } = await open();
    expect(await todosOf(owner, 'oven')).toMatchObject([
      {
        key: 'OV-1',
        text: 'Take orders',
        done: false,
        criteria: [{ done: true }, { done: false }],
      },
      { key: 'OV-2', text: 'Buy it', done: true },
      { key: 'OV-10', text: 'Heat', done: true, line: 3 },
    ]);
  });

  it('closes with the report that CORTEX asks for, and reopens', async () => {
    const { owner, text } = await open();
    const path = 'workspace/backlog/oven/OV-1.md';
    await set(owner, 'oven', 'Take orders', true);
    expect(text(path)).toMatch(
      /### \[OV-1\] Take orders — ✅ livré le 22\/03\n\n> \*\*Clôture\*\* — mesuré : .* tenu par : rien\n\n- \[x\]/,
    );
    await set(owner, 'oven', 'Take orders', false);
    expect(text(path)).toBe(first);
    await set(owner, 'oven', 'Buy it', false);
    expect(text('workspace/backlog/oven/OV-2.md')).toBe(
      '### [OV-2] Buy it\n\n> **Clôture** : bought\n',
    );
    const [{ revision, criteria }] = await todosOf(owner, 'oven');
    await owner.act({ type: 'todo.set', path, line: criteria[1].line, done: true, revision });
    expect(text(path)).toBe(first.replace('[ ]', '[x]'));
  });

  it('adds a file with the next number, and declares a prefix that is free', async () => {
    const { owner, text } = await open();
    for (const project of ['oven', 'over'])
      await owner.act({ type: 'todo.add', project, text: 'Bake' });
    expect(text('workspace/backlog/oven/OV-11.md')).toContain('### [OV-11] Bake');
    expect(text('projets/over.md')).toContain('prefixe: OV2');
    expect(await todosOf(owner, 'over')).toMatchObject([{ key: 'OV2-1', text: 'Bake' }]);
    const bornDone = await owner.act({ type: 'todo.add', project: 'oven', text: 'Swap the ✅' });
    expect(bornDone).toMatchObject({ code: 'invalid' });
  });
});

it("makes a project from the brain's template, once", async () => {
  const { owner, text } = await openBrain(
    {
      'projets/_template.md':
        '---\nname: <name>\nstatus: <dev | prod>\n---\n\n# <Name>\n\n## État courant\n\n- <state>\n\n| <DATE> | Made |\n',
    },
    clock,
  );
  const action = { type: 'project.create', id: 'mill', title: 'The $& mill', summary: 'Flour.' };
  expect(await owner.act(action)).toMatchObject({ ok: true, undoable: true });
  expect(text('projets/mill.md')).toBe(
    '---\nname: mill\nstatus: dev\n---\n\n# The $& mill\n\nFlour.\n\n## État courant\n\n- <state>\n\n| 2026-03-22 | Made |\n',
  );
  const { projects } = await owner.read('projects');
  expect(projects).toContainEqual(
    expect.objectContaining({ id: 'mill', summary: 'Flour.', status: 'dev' }),
  );
  expect(projects.map(({ id }) => id)).not.toContain('_template');
  expect(await owner.act({ ...action, id: 'Mill' })).toMatchObject({ code: 'conflict' });
});

it("gathers a project's claims, runs and latest handoff", async () => {
  const { owner } = await openBrain({
    'projets/mill.md': '# Mill\n',
    'projets/mill-api.md': '# API\n',
    'claims/sess-a.yml': 'scope: todo/mill.md\nstatus: open\n',
    'handoffs/old.md': '---\nprojet: mill\ndate: 2026-01-01\n---\n# Old\n',
    'handoffs/new.md':
      '# New\n\n| Champ | Valeur |\n|-|-|\n| Projet concerné | `Mill` |\n| Écrit le | 2026-02-01 10:00 |\n',
    'handoffs/mill-api-release.md': '# Released\n',
    'workflows/one.yml': 'chain:\n  - { step: 1, gate: human }\n',
  });
  const { run } = await owner.act({ type: 'run.start', workflow: 'one', project: 'mill' });
  expect(await owner.read('projects/mill')).toMatchObject({
    claims: [{ id: 'sess-a' }],
    runs: [{ id: run }],
    handoff: { title: 'New' },
  });
  expect(await owner.read('projects/mill-api')).toMatchObject({
    claims: [],
    runs: [],
    handoff: { title: 'Released' },
  });
});
