import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { makeBrain, openBrain, startEngine } from '../brain';
import { agentFile, smallBrain } from '../small-brain';
import { layouts, makeThirdBrain } from '../third-brain';

const create = (fields = {}) => ({
  type: 'agent.create',
  id: 'taster',
  zone: 'project',
  description: 'Tastes: bread # and cake',
  protocol: '# Taster\n\nTaste it.',
  ...fields,
});
const undo = ({ change }) => ({ type: 'history.undo', change });
const nodeOf = async (viewer, id = 'taster') =>
  (await viewer.read('graph')).nodes.find((node) => node.id === id);
const ownBrain = {
  'brain-compose.yml': smallBrain['brain-compose.yml'].replace('user: true', 'user: false'),
};

async function taskOfNewAgent({ owner, agent }) {
  const content = 'name: taste\nchain:\n  - { step: 1, story_angle: Taste, agents: [taster] }\n';
  await owner.write({ path: 'workflows/taste.yml', content });
  expect(await owner.act({ type: 'run.start', workflow: 'taste' })).toMatchObject({ ok: true });
  return (await agent.act({ type: 'task.claim', agent: 'taster' })).task;
}

describe('agent.create', () => {
  it('adds the agent, its tier and its session as one change, which can be undone and redone', async () => {
    const brain = await openBrain();
    const { owner, fork } = brain;
    const made = await owner.act(create({ tier: 'free', session: 'work' }));
    const description = 'Tastes: bread # and cake';
    expect(await nodeOf(fork)).toEqual({
      id: 'taster',
      zone: 'project',
      description,
      tier: 'free',
    });
    expect(brain.text('contexts/session-work.yml')).toContain('  - agents/taster.md');

    const undone = await owner.act(undo(made));
    expect(brain.exists('agents/taster.md')).toBe(false);
    for (const path of ['brain-compose.yml', 'contexts/session-work.yml'])
      expect(brain.text(path)).toBe(smallBrain[path]);
    await owner.act(undo(undone));
    expect((await taskOfNewAgent(brain)).packet.to).toBe('taster');
  });

  it("fills in the brain's template, however it was saved", async () => {
    const template = `\ufeff---\nname: _template\ntype: template\ndomain: <domain>\nbrain:\n  scope: project # or personal\n  export: true\n  owner: human\n---\n\n# Agent : <NOM>`;
    const brain = await openBrain({ 'agents/_template.md': template.replaceAll('\n', '\r\n') });
    expect((await brain.owner.read('new-agent')).protocol).toBe('# Agent : <NOM>');
    await brain.owner.act(create({ id: 'cafe\u0301', zone: 'personal' }));
    const text = brain.text('agents/caf\u00e9.md');
    expect(text).toContain('  scope: personal # or personal\n  export: false\n  owner: human\n');
    expect(text).not.toMatch(/<|\r|template/);
    expect(await nodeOf(brain.owner, 'caf\u00e9')).toMatchObject({ zone: 'personal' });
    expect(await nodeOf(brain.fork, 'caf\u00e9')).toBeUndefined();
  });

  it('copies an agent, and warns of wiring that cannot work yet', async () => {
    const { owner } = await openBrain();
    const copy = create({ from: 'debug', receivesFrom: ['human'] });
    const { diffs, effects } = await owner.act(copy, { dryRun: true });
    expect(diffs[0].patch).toContain('signals: [SPAWN, RETURN, HANDOFF, CHECKPOINT]');
    expect(effects.map(({ text }) => text)).toEqual([
      'The route to review stays off until review lists taster in receives_from',
      'The route to diary stays off until diary lists taster in receives_from',
      'No workflow can give taster a step until it can receive SPAWN from orchestrator',
    ]);
  });

  it('warns when a copy would show forks a protocol that is hidden from them', async () => {
    const { owner } = await openBrain();
    async function warns(from, zone) {
      const { effects } = await owner.act(create({ from, zone }), { dryRun: true });
      return effects.some(({ text }) => text.startsWith(`Forks cannot read ${from}`));
    }
    expect(await warns('orchestrator', 'project')).toBe(true);
    expect(await warns('diary', 'project')).toBe(true);
    expect(await warns('diary', 'personal')).toBe(false);
    expect(await warns('debug', 'project')).toBe(false);
  });

  it('refuses a name that is taken or unsafe, and writes nothing', async () => {
    const brain = await openBrain();
    const before = brain.snapshot();
    const cases = [
      ...['debug', 'DÉBUG'].map((id) => [{ id }, 'conflict']),
      ...['../KERNEL', '_x', 'human', 'core', 'a.complement', 'MYSECRETS', 'a.', 'a.md.md'].map(
        (id) => [{ id }, 'invalid'],
      ),
      [{ zone: 'kernel' }, 'invalid'],
      [{ protocol: ' ' }, 'invalid'],
      [{ sendsTo: ['nobody'] }, 'invalid'],
      [{ tier: 'gold' }, 'not_found'],
      [{ session: 'play' }, 'not_found'],
    ];
    for (const [fields, code] of cases)
      expect(await brain.owner.act(create(fields)), JSON.stringify(fields)).toMatchObject({ code });
    for (const other of [brain.fork, brain.agent])
      expect(await other.act(create())).toMatchObject({ code: 'forbidden' });
    expect(brain.snapshot()).toEqual(before);
  });

  it('keeps the zone that was chosen over the one in pasted front matter', async () => {
    const { owner } = await openBrain();
    await owner.act(create({ protocol: agentFile('kernel') }));
    expect(await nodeOf(owner)).toMatchObject({ zone: 'project' });
  });

  it('leaves an agent that was edited since, and takes no undo from a fork link', async () => {
    const brain = await openBrain();
    const made = await brain.owner.act(create());
    expect(await brain.fork.act(undo(made))).toMatchObject({ code: 'forbidden' });
    await brain.change({ 'agents/taster.md': `${brain.text('agents/taster.md')}More.\n` });
    expect(await brain.owner.act(undo(made))).toMatchObject({ code: 'conflict' });
  });

  it('tells a fork nothing hidden through the history', async () => {
    const { owner, fork } = await openBrain();
    const secret = { zone: 'personal', protocol: 'My diet.' };
    await owner.act(undo(await owner.act(create(secret))));
    await owner.act(undo(await owner.act(create({ ...secret, id: 'shrink', session: 'work' }))));
    await owner.act(create({ sendsTo: ['diary', 'review'] }));
    async function historyOf(viewer) {
      const { changes } = await viewer.read('history');
      return JSON.stringify(
        await Promise.all(changes.map(({ id }) => viewer.read(`history/${id}`))),
      );
    }
    const [all, seen] = [await historyOf(owner), await historyOf(fork)];
    expect(seen).toContain('sends_to: [review]');
    for (const word of ['My diet', 'shrink', 'diary']) {
      expect(all).toContain(word);
      expect(seen).not.toContain(word);
    }
  });

  it('lets a fork create and undo in its own brain, from what it may read', async () => {
    const brain = await openBrain(ownBrain);
    const { owner: keeper, fork } = brain;
    expect(await fork.act(create())).toMatchObject({ code: 'forbidden' });
    expect(await keeper.act(create({ from: 'warden' }))).toMatchObject({ code: 'not_found' });
    expect(await keeper.act(create({ tier: 'free' }))).toMatchObject({ code: 'forbidden' });
    for (const fields of [{ from: 'debug', session: 'work' }, { zone: 'personal' }]) {
      const { diffs } = await keeper.act(create(fields), { dryRun: true });
      expect(diffs[0]).toMatchObject({ path: 'agents/taster.md', kind: 'created' });
      const made = await keeper.act(create(fields));
      expect(brain.text('agents/taster.md')).not.toContain('diary');
      expect(await keeper.act(undo(made))).toMatchObject({ ok: true });
      expect(brain.exists('agents/taster.md')).toBe(false);
    }
  });
});

describe('agent.create in CORTEX 3', () => {
  it.each(layouts)(
    "writes the owner's folder of a %s, and the agent takes a step",
    async (layout) => {
      const brain = await startEngine(makeThirdBrain(layout));
      const { owner } = brain;
      expect(await owner.act(create({ id: 'debug' }))).toMatchObject({ code: 'conflict' });
      expect((await owner.read('new-agent?from=debug')).protocol).not.toContain('Explain slowly');
      const made = await owner.act(create({ session: 'work' }));
      expect((await owner.read(`history/${made.change}`)).paths).toEqual([
        'instance/agents/taster.md',
        'instance/contexts/session-work.complement.yml',
      ]);
      expect(await owner.read('agents/taster')).toMatchObject({
        origin: 'own',
        context: { manifests: [{ session: 'work' }] },
      });
      const undone = await owner.act(undo(made));
      expect(await nodeOf(owner)).toBeUndefined();
      await owner.act(undo(undone));
      expect((await taskOfNewAgent(brain)).packet.to).toBe('taster');
    },
  );

  it('writes agents/ in a flat brain, which has no view', async () => {
    const brain = await startEngine(
      makeBrain({ 'NIVEAUX.yml': 'entrees:\n  agents/: programme\n' }),
    );
    await brain.owner.act(create());
    expect(brain.exists('agents/taster.md')).toBe(true);
  });

  it('does not follow a link into the programme', async () => {
    const files = makeThirdBrain('package');
    files.put('instance/agents', null);
    symlinkSync(files.at('../programme/noyau/agents'), files.at('instance/agents'));
    const { owner } = await startEngine(files);
    expect(await owner.act(create())).toMatchObject({ code: 'forbidden' });
    expect(files.exists('../programme/noyau/agents/taster.md')).toBe(false);
  });
});
