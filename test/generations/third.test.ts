import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { startEngine } from '../brain';
import { layouts, makeThirdBrain, thirdBrain } from '../third-brain';
import { chain } from '../workflow';

const open = (layout, files = {}) => startEngine(makeThirdBrain(layout, files));
const ids = (list) => list.map(({ id }) => id);
const found = async (viewer, words) =>
  (await viewer.read(`search?q=${words}`)).results.map(({ path }) => path);
const COMPLEMENT = 'instance/contexts/session-work.complement.yml';

describe.each(layouts)('a CORTEX 3 brain as a %s', (layout) => {
  it('shows each agent once, with where it comes from', async () => {
    const { owner, fork, agent } = await open(layout);
    const { nodes, diagnostics } = await owner.read('graph');
    expect(ids(nodes)).toEqual([
      'baker',
      'debug',
      'fossil',
      'games/go',
      'orchestrator',
      'review',
      'human',
    ]);
    expect(nodes.map(({ status }) => status).slice(0, 3)).toEqual(['draft', undefined, 'retired']);
    expect(diagnostics.map(({ code }) => code)).toEqual(
      layout === 'clone' ? ['view_not_built'] : [],
    );
    expect(ids((await fork.read('graph')).nodes)).toEqual([
      'baker',
      'debug',
      'fossil',
      'review',
      'core',
      'human',
    ]);
    expect(ids((await fork.read('agents/core')).invocable)).toEqual(['orchestrator']);

    expect(await owner.read('agents/debug')).toMatchObject({
      origin: 'shipped',
      protocol: thirdBrain['noyau/agents/debug.md'],
      complement: { text: 'Explain slowly to me.\n' },
    });
    expect(await owner.read('agents/review')).toMatchObject({
      origin: 'replaced',
      protocol: thirdBrain['instance/agents/review.md'],
    });
    expect((await owner.read('agents/games/go')).origin).toBe('own');
    expect(await found(owner, 'slowly')).toEqual(['agents/debug.md']);
    expect(
      (await agent.call('brain_agents', { name: 'debug' })).structuredContent.protocol,
    ).toContain('slowly');

    const card = await fork.read('agents/debug');
    expect([card.protocol, card.complement]).toEqual([
      thirdBrain['noyau/agents/debug.md'],
      undefined,
    ]);
    expect(await found(fork, 'slowly')).toEqual([]);
  });

  it('is healthy, has no tiers, and shows its postures and its focus', async () => {
    const { owner, fork } = await open(layout);
    expect(await owner.read('health')).toMatchObject({ status: 'healthy', halted: false });
    expect(await owner.read('overview')).toMatchObject({ generation: '3', tier: null, tiers: [] });
    expect((await owner.read('gates')).postures).toEqual([
      { id: 'master', sessions: '*', kernelWrite: true, active: true },
      { id: 'replica-nomad', sessions: ['explore'], kernelWrite: false, active: false },
    ]);
    expect((await fork.read('state')).focus.path).toBe('brain/cap.md');
  });

  it('boots explore by default, and work with its complement', async () => {
    const { agent, owner, fork } = await open(layout, { 'now.md': 'No longer read at boot.' });
    expect(await owner.read('boot')).toMatchObject({ session: 'explore', mode: 'SEMI+' });
    const boot = (await agent.call('brain_boot', { session: 'work', project: 'shop' }))
      .structuredContent;
    expect(boot.mode).toBe('FULL');
    expect(boot.briefing).toMatch(/Shipped words[^]*slowly[^]*Small commits[^]*# Shop/);
    expect(boot.briefing).not.toMatch(/No longer read|MANQUANTE/);
    const [mine, theirs] = await Promise.all(
      [owner, fork].map((each) => each.read('sessions/work?project=shop')),
    );
    expect([mine.total.bytes, theirs.total.bytes]).toEqual([boot.total.bytes, boot.total.bytes]);
    expect(mine.layers.L1.map(({ path, fixed }) => [path, fixed])).toEqual([
      ['handoffs/LATEST.md', true],
      ['agents/debug.md', true],
      ['instance/habits.md', false],
    ]);
    expect([theirs.layers.L1.length, theirs.editable]).toEqual([2, false]);
  });

  it("writes an edit to the manifest's complement, and nothing to the programme", async () => {
    const { owner, fork, text, exists } = await open(layout);
    const edit = async (session, change, who = owner) =>
      who.act({
        type: 'session.edit',
        session,
        edits: [change],
        revision: (await who.read(`sessions/${session}`)).revision,
      });
    expect(await edit('work', { op: 'add', layer: 'L1', path: 'agents/review.md' })).toMatchObject({
      path: COMPLEMENT,
    });
    expect(text(COMPLEMENT)).toBe('L1:\n  - instance/habits.md\n  - agents/review.md\n');
    const { change } = await edit('explore', { op: 'add', layer: 'L2', path: 'learning/bread.md' });
    expect(text(COMPLEMENT.replace('work', 'explore'))).toMatch(
      /\nL2:\n {2}extras:\n {4}- learning\/bread.md\n$/,
    );
    await owner.act({ type: 'history.undo', change });
    expect(exists(COMPLEMENT.replace('work', 'explore'))).toBe(false);

    expect(
      (await edit('work', { op: 'remove', layer: 'L1', path: 'agents/debug.md' })).message,
    ).toContain('comes with the programme');
    expect((await edit('work', { op: 'add', layer: 'L1', path: 'agents/debug.md' })).code).toBe(
      'invalid',
    );
    expect(
      (await edit('work', { op: 'add', layer: 'L1', path: 'projets/shop.md' }, fork)).code,
    ).toBe('forbidden');
    expect((await owner.act({ type: 'session.create', session: 'mine' })).code).toBe('forbidden');
    expect(text('contexts/session-work.yml')).toBe(thirdBrain['contexts/session-work.yml']);
  });

  it('lets NIVEAUX.yml decide what is written and what is found', async () => {
    const { owner, fork, agent } = await open(layout, { 'diary/monday.md': 'Dentist again.' });
    const writers = async (path) => {
      const results = await Promise.all(
        [owner, fork, agent].map((who) => who.write({ path, content: 'a: 1\n', dryRun: true })),
      );
      return ['owner', 'fork', 'agent'].filter((_, index) => results[index].ok).join(' ');
    };
    const expected = {
      'docs/guide.md': '',
      'docs/new.md': '',
      'contexts/session-work.yml': '',
      'brain-compose.yml': '',
      'NIVEAUX.yml': '',
      'noyau/agents/debug.md': '',
      'brain-ui/main.js': '',
      '.claude/commands/go.md': '',
      'learning/bread.md': 'owner fork agent',
      'recipes/new.md': 'owner agent',
      'instance/habits.md': 'owner',
      'vie/agenda.md': 'owner',
      'diary/monday.md': 'owner',
    };
    for (const [path, who] of Object.entries(expected)) expect(await writers(path), path).toBe(who);

    expect(await found(owner, 'sourdough')).toEqual(['learning/bread.md']);
    expect(await found(owner, 'dentist')).toEqual([]);
    expect((await owner.read('files/vie/agenda.md')).content).toContain('Dentist');
    for (const who of [fork, agent])
      expect((await who.attempt('files/vie/agenda.md')).code).toBe('not_found');
  });

  it('runs a step for an agent that the orchestrator does not list, until its route is turned off', async () => {
    const { owner, agent } = await open(layout, {
      'workflows/flow.yml': chain({ agents: ['debug'] }),
    });
    await owner.act({ type: 'run.start', workflow: 'flow' });
    expect((await agent.act({ type: 'task.claim' })).task.packet.to).toBe('debug');
    expect(
      await owner.act({ type: 'route.set', from: 'orchestrator', to: 'debug', enabled: false }),
    ).toMatchObject({ ok: true });
    const { run } = await owner.act({ type: 'run.start', workflow: 'flow' });
    expect((await agent.act({ type: 'task.claim' })).task).toBeNull();
    expect((await owner.read(`runs/${run}`)).reason).toContain('turned off');
  });
});

it('lets the person who serves their own fork edit instance/ and vie/, and no fork link', async () => {
  const compose = thirdBrain['brain-compose.yml'].replace('true', 'false');
  const { owner, fork } = await open('fork', { 'brain-compose.yml': compose });
  const { revision, editable } = await owner.read('sessions/work');
  expect(editable).toBe(true);
  expect(
    await owner.act({
      type: 'session.add',
      session: 'work',
      layer: 'L1',
      path: 'projets/shop.md',
      revision,
    }),
  ).toMatchObject({ path: COMPLEMENT });
  expect((await owner.read('agents/debug')).complement.text).toContain('slowly');
  expect((await owner.read('files/vie/agenda.md')).editable).toBe(true);
  for (const path of ['vie/agenda.md', 'instance/habits.md'])
    expect((await fork.attempt(`files/${path}`)).code).toBe('not_found');
});

it('follows links into the programme by what they lead to, and no other link out of the brain', async () => {
  const brain = makeThirdBrain('package', {
    '../elsewhere/.cortex-programme': '',
    '../elsewhere/note.md': 'Outside',
  });
  symlinkSync(brain.at('../programme/KERNEL.md'), brain.at('learning/kernel.md'));
  symlinkSync(brain.at('../elsewhere/note.md'), brain.at('learning/outside.md'));
  const { owner, agent, change } = await startEngine(brain);
  expect((await agent.read('files/learning/kernel.md')).content).toBe('# Kernel\n');
  expect((await owner.attempt('files/learning/kernel.md')).code).toBe('not_found');
  expect((await agent.attempt('files/learning/outside.md')).code).toBe('not_found');
  const { findings } = await owner.read('health');
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('learning/outside.md'),
  ]);

  // Even a NIVEAUX.yml that calls docs/ the owner's data does not open the programme to writes.
  await change({
    '../programme/NIVEAUX.yml': 'entrees:\n  docs/: donnee\n',
    '../programme/noyau/agents/new.md': thirdBrain['noyau/agents/debug.md'],
  });
  expect(ids((await owner.read('graph')).nodes)).toContain('new');
  expect((await owner.write({ path: 'docs/guide.md', content: 'Mine' })).code).toBe('forbidden');
  expect(brain.text('docs/guide.md')).toBe(thirdBrain['docs/guide.md']);
});
