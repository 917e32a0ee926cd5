import { execSync } from 'node:child_process';
import Database from 'libsql';
import { describe, expect, it } from 'vitest';
import { openBrain, startEngine } from '../brain';
import { makeThirdBrain, thirdBrain } from '../third-brain';

const NOON = Date.parse('2026-03-22T12:00:00Z');
const open = (files = {}, layout = 'fork') =>
  startEngine(makeThirdBrain(layout, files), { now: () => NOON });
const findings = async (client, code) =>
  (await client.read('health')).findings.filter((finding) => finding.code === code);
const warnings = async (client, request) =>
  (await client.write({ ...request, dryRun: true })).effects
    .map(({ text }) => text)
    .filter((text) => text.includes('doctor'));

describe('backlog.md', () => {
  const INDEX = 'workspace/backlog/oven/backlog.md';
  const FIRST = 'workspace/backlog/oven/OV-1.md';
  const index = (id, prefix, rows, left) =>
    [
      `---\nname: ${id}-backlog-index\n---\n\n# Of \`${id}\`\n`,
      `> Files such as \`${prefix}-x.md\`: \`tool --projet ${id} --ecrire\`\n`,
      '| Fiche | État | Titre | Origine |\n|---|---|---|---|',
      ...rows,
      `\n${rows.length} fiches · ${left} non livrées.\n`,
    ].join('\n');
  const OPEN = '| [OV-1](OV-1.md) | · | Take orders | A call |';
  const DONE = '| [OV-1](OV-1.md) | ✅ | Take orders — ✅ livré le 22/03 | A call |';
  const ADDED = '| [OV-2](OV-2.md) | · | Bake \\| sell | Cosmos, 2026-03-22 |';
  const oven = {
    'projets/oven.md': '---\nprefixe: OV\n---\n# Oven\n',
    [FIRST]: '---\norigine: A call\n---\n### [OV-1] Take orders.\n',
    [INDEX]: index('oven', 'OV', [OPEN], 1),
  };
  const add = (project) => ({ type: 'todo.add', project, text: 'Bake | sell' });
  const COMMAND = 'python3 brain-engine/doctor/index_backlog.py --brain . --projet';

  it('follows a tick, an addition, an undo out of order and an edit', async () => {
    const { owner, fork, agent, text } = await open({
      ...oven,
      [FIRST]: oven[FIRST].replace('orders.', 'orders'),
    });
    const [{ revision }] = (await owner.read('projects/oven')).todos;
    const tick = await owner.act({ type: 'todo.set', path: FIRST, line: 4, done: true, revision });
    expect(tick.path).toBe(FIRST);
    expect(text(INDEX)).toBe(index('oven', 'OV', [DONE], 0));
    expect(await warnings(owner, { action: add('oven') })).toEqual([]);
    await fork.act(add('oven'));
    expect(text(INDEX)).toBe(index('oven', 'OV', [DONE, ADDED], 1));
    await owner.act({ type: 'history.undo', change: tick.change });
    expect(text(INDEX)).toBe(index('oven', 'OV', [OPEN, ADDED], 2));
    await agent.write({ path: FIRST, content: '### [OV-1] Wait ⏸️\n' });
    expect(text(INDEX)).toContain('| [OV-1](OV-1.md) | ⏸️ | Wait ⏸️ |  |\n');
    expect(await findings(owner, 'backlog_index')).toEqual([]);
  });

  it("follows a project's move, and its undo", async () => {
    const { owner, text, exists } = await open(oven);
    const moved = await owner.act({
      type: 'note.move',
      path: 'projets/oven.md',
      to: 'projets/kiln.md',
      revision: (await owner.read('files/projets/oven.md')).revision,
    });
    expect(moved).toMatchObject({ ok: true });
    expect(text('workspace/backlog/kiln/backlog.md')).toBe(index('kiln', 'OV', [OPEN], 1));
    expect(exists(INDEX)).toBe(false);
    await owner.act({ type: 'history.undo', change: moved.change });
    expect(text(INDEX)).toBe(oven[INDEX]);
    expect(exists('workspace/backlog/kiln/backlog.md')).toBe(false);
  });

  it.each([
    ['### [OV-1] 🔴 Leak 🔒\n', '· 🔒🔴 | 🔴 Leak 🔒'],
    ['- ~~**[OV-1] Two\n  lines.**~~ and more\n', '✅ | Two lines'],
    ['### [OV-1] By an agent 🤖\n', '· | By an agent 🤖'],
    ['## [OV-1] — Long\n\nIts text.\n\n### [OV-1] End ✅\n', '✅ | Long'],
    ['### [OV-1] Shown\n```\n### [OV-1] In code ✅\n```\n', '· | Shown'],
  ])('reads %j as CORTEX does', async (content, cells) => {
    const { owner, text } = await open(oven);
    await owner.write({ path: FIRST, content });
    expect(text(INDEX)).toContain(`| [OV-1](OV-1.md) | ${cells} |  |\n`);
  });

  it("starts with another index's header, and goes with its last to-do", async () => {
    const { owner, text, exists } = await open(oven);
    const path = 'workspace/backlog/shop/backlog.md';
    const { change } = await owner.act(add('shop'));
    expect(text(path)).toBe(index('shop', 'SH', [ADDED.replaceAll('OV-2', 'SH-1')], 1));
    await owner.act({ type: 'history.undo', change });
    expect(exists(path)).toBe(false);
  });

  it("lists a brain's first to-do, and gives the command that writes the header", async () => {
    const { owner, text } = await open({ 'workspace/backlog/shop/backlog.md': '# Backlog\n' });
    expect(await warnings(owner, { action: add('shop') })).toContainEqual(
      expect.stringContaining(`${COMMAND} shop --ecrire`),
    );
    await owner.act(add('shop'));
    expect(text('workspace/backlog/shop/backlog.md')).toContain('| [SH-1](SH-1.md) | · |');
    expect(await findings(owner, 'backlog_index')).toMatchObject([
      { onDisk: { copy: `${COMMAND} shop --ecrire` } },
    ]);
  });

  it('is named in Health when a to-do changes outside Cosmos', async () => {
    const { owner, change } = await open(oven);
    expect(await findings(owner, 'backlog_index')).toEqual([]);
    await change({ [FIRST]: '### [OV-1] Another title\n' });
    expect(await findings(owner, 'backlog_index')).toHaveLength(1);
  });

  it.each([
    ['was written by hand', { [INDEX]: '# My list\n\nFlour first.\n' }],
    [
      'would show a hidden to-do',
      { 'workspace/backlog/oven/OV-7.md': '---\nscope: kernel\n---\n### [OV-7] Hidden\n' },
    ],
  ])('is left alone, with a warning, if it %s', async (_, files) => {
    const { owner, text } = await open({ ...oven, ...files });
    const before = text(INDEX);
    expect(await warnings(owner, { action: add('oven') })).toHaveLength(1);
    expect(await owner.act(add('oven'))).toMatchObject({ ok: true });
    expect(text(INDEX)).toBe(before);
  });

  it('takes the new to-do itself while it holds all the others', async () => {
    const { owner, text } = await open({ ...oven, [FIRST]: null, [INDEX]: '### [OV-1] Old\n' });
    await owner.act(add('oven'));
    expect(text(INDEX)).toBe('### [OV-1] Old\n\n### [OV-2] Bake | sell\n\n#### Critères de fin\n');
    expect(await findings(owner, 'backlog_index')).toEqual([]);
  });
});

describe.each(['fork', 'package'])('in the %s layout', (layout) => {
  it('announces a new folder at the root, with a command that declares it', async () => {
    const { owner, fork, dir, engine, text } = await open({}, layout);
    const entries = async () =>
      (await findings(owner, 'undeclared_root')).map(({ message }) => message);
    const note = { path: "Sam's notes/a.md", content: 'A\n' };
    expect(await warnings(owner, { ...note, path: 'learning/a.md' })).toEqual([]);
    const [warning] = await warnings(owner, note);
    await owner.write(note);
    await owner.write({ ...note, path: 'wiki/a.md' });
    const found = (await findings(owner, 'undeclared_root')).filter(({ message }) =>
      /^(Sam|wiki)/.test(message),
    );
    expect(found).toHaveLength(2);
    expect(found.some(({ onDisk }) => warning.includes(onDisk.copy))).toBe(true);
    expect(await findings(fork, 'undeclared_root')).toEqual([]);

    for (const { onDisk } of found) execSync(onDisk.copy, { cwd: dir });
    await engine.rescan();
    expect((await entries()).filter((message) => /^(Sam|wiki|sat)/.test(message))).toEqual([]);
    expect(text('NIVEAUX.yml') === thirdBrain['NIVEAUX.yml']).toBe(layout === 'package');
    // Declaring it changes nobody's rights.
    expect(await owner.write({ ...note, content: 'B\n' })).toMatchObject({ ok: true });
    expect(await fork.write({ ...note, content: 'C\n' })).toMatchObject({ ok: false });
  });

  it.each([
    ['an edited complement', 'debug', 'Explain slowly.\n'],
    ['a first complement', 'review', 'Be kind.\n'],
  ])('says that %s leaves the agent view stale', async (_, id, content) => {
    const { owner } = await open({}, layout);
    const request = { path: `instance/agents/${id}.complement.md`, content };
    expect(await findings(owner, 'stale_agent_view')).toEqual([]);
    expect(await warnings(owner, request)).toEqual([
      expect.stringContaining('brain vue --construire'),
    ]);
    const { change } = await owner.write(request);
    expect(await findings(owner, 'stale_agent_view')).toMatchObject([
      {
        message: expect.stringContaining(`agents/${id}.md`),
        onDisk: { copy: 'brain vue --construire' },
      },
    ]);
    await owner.act({ type: 'history.undo', change });
    expect(await findings(owner, 'stale_agent_view')).toEqual([]);
  });
});

it('takes an assembled agent with its note and a skill map for fresh, until a source goes', async () => {
  const complement = 'instance/agents/debug.complement.md';
  const { owner, change } = await open();
  await change({
    [complement]: 'Before.\n<!-- carte: progression/skills -->\nAfter.\n',
    'agents/debug.md': `${thirdBrain['noyau/agents/debug.md'].trimEnd()}\n\n---\n\n## Complément de l'instance\n
> From \`${complement}\`.\n\nBefore.\n- bread: 3\nAfter.\n\n<!-- brain vue : assemblé 0 -->\n`,
  });
  expect(await findings(owner, 'stale_agent_view')).toEqual([]);
  await change({ [complement]: null });
  expect(await findings(owner, 'stale_agent_view')).toHaveLength(1);
});

it('gives a released claim its duration, and the SQL that mends older ones', async () => {
  const brain = makeThirdBrain('fork');
  const database = new Database(brain.at('brain.db'));
  database.exec(`
    CREATE TABLE claims (sess_id, scope, status, opened_at, closed_at, result, result_json, duration_min int);
    INSERT INTO claims (sess_id, scope, status, opened_at, closed_at) VALUES
      ('sess-a', 'work/a', 'open', '2026-03-22 02:00:00', NULL),
      ('sess-b', 'work/b', 'closed', '2026-03-21 02:00:00', '2026-03-21 02:45:00')`);
  const { owner } = await startEngine(brain, { now: () => NOON });
  await owner.act({ type: 'claim.release', id: 'sess-a' });
  const [finding] = await findings(owner, 'claim_duration');
  expect(finding.message).toBe('1 closed claim has no duration_min.');
  database.exec(finding.onDisk.copy);
  expect(database.prepare('SELECT duration_min FROM claims').raw().all()).toEqual([[600], [45]]);
  await expect.poll(() => findings(owner, 'claim_duration')).toEqual([]);
  database.close();
});

it('asks none of this of a CORTEX 0.9 brain', async () => {
  const note = { path: 'handoffs/a.md', content: 'A\n' };
  expect(await warnings((await open()).owner, note)).toHaveLength(1);
  expect(await warnings((await openBrain({ handoffs: null })).owner, note)).toEqual([]);
});
