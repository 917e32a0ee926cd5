import { describe, expect, it } from 'vitest';
import { openBrain, realBrain } from '../brain';
import { smallBrain } from '../small-brain';

const WORK = 'contexts/session-work.yml';

async function edit(session, type, fields, id = 'work', rest = {}) {
  const { revision } = await session.read(`sessions/${id}`);
  return session.act({ type, session: id, revision, ...fields }, rest);
}

describe('the footprint', () => {
  it('counts each byte once, and flags what is wrong', async () => {
    const manifest =
      'L1: [wiki/guide.md#setup, wiki/guide.md, wiki/guide.md#usage, wiki/guide.md#nope, gone.md, agents/ship.md]\n';
    const { owner, bytes } = await openBrain({ [WORK]: manifest });
    const { total, layers } = await owner.read('sessions/work');
    expect(total.bytes).toBe(bytes('wiki/guide.md').length + bytes('agents/ship.md').length);
    expect(layers.L1.map(({ flags }) => flags[0]?.code)).toEqual([
      undefined,
      'duplicate',
      'duplicate',
      'broken_anchor',
      'missing_file',
      'agent_not_in_tier',
    ]);
  });

  it('simulates a tier and a project, and is the same for a fork', async () => {
    const { owner, fork, bytes } = await openBrain();
    const base = (await owner.read('sessions/work')).total.bytes;
    const seen = await fork.read('sessions/work?tier=pro&project=shop');
    expect(seen.total.bytes - base).toBe(
      bytes('agents/ship.md').length + bytes('projets/shop.md').length,
    );
    expect(seen.layers.L1.map(({ path }) => path)).toEqual(['now.md', 'agents/debug.md']);
    expect(seen.layers.L0).toMatchObject([{ path: 'CORTEX core', locked: true }]);
  });

  it('takes its threshold from the first source that has one', async () => {
    const { owner, change } = await openBrain();
    const threshold = async () => (await owner.read('sessions/work')).threshold;
    expect(await threshold()).toEqual({ percent: 28, source: 'manifest' });
    await change({
      'profil/session-footprint.md': '| Session | Max |\n|---|---|\n| `work` | 12,5 % |\n',
    });
    expect(await threshold()).toEqual({ percent: 12.5, source: 'session' });
    await owner.act({ type: 'footprint.set', session: 'work', percent: 9 });
    expect((await threshold()).percent).toBe(9);
  });

  it('gains what a saving says', async () => {
    const { owner } = await openBrain();
    const {
      savings: [saving],
      total,
    } = await owner.read('sessions/work');
    await edit(owner, 'session.edit', { edits: [{ op: 'replace', ...saving }] });
    expect((await owner.read('sessions/work')).total.tokens).toBe(total.tokens - saving.tokens);
  });
});

it('shows the diff and the effects of a dry run, and leaves the brain alone', async () => {
  const { owner, snapshot } = await openBrain();
  const before = snapshot();
  const preview = await edit(owner, 'session.add', { layer: 'L1', path: 'wiki/guide.md' }, 'work', {
    dryRun: true,
  });
  expect(preview.diffs).toMatchObject([{ path: WORK, added: 1, removed: 0 }]);
  expect(preview.effects[0].text).toMatch(/^work grows to .* its 28% threshold/);
  expect(await owner.write({ path: 'KERNEL.md', content: '' })).toMatchObject({
    code: 'forbidden',
  });
  expect(snapshot()).toEqual(before);
});

it('weighs a dry run at the simulated tier and project', async () => {
  const { owner } = await openBrain();
  const effects = async (layer, simulate) => {
    const fields = { layer, path: 'wiki/guide.md' };
    const preview = await edit(owner, 'session.add', fields, 'work', { dryRun: true, simulate });
    return preview.effects.map(({ text }) => text);
  };
  expect(await effects('L1_pro', {})).toEqual([]);
  expect(await effects('L1_pro', { tier: 'pro', project: 'shop' })).toEqual([
    expect.stringMatching(/^With the pro tier and the project shop, work grows to/),
  ]);
});

it('renames a session in the tiers too, and undoes all of it', async () => {
  const { owner, text, exists } = await openBrain();
  const { change } = await edit(owner, 'session.rename', { to: 'build' });
  expect([exists(WORK), (await owner.read('gates')).tiers[0].sessions]).toEqual([false, ['build']]);
  await owner.act({ type: 'history.undo', change });
  expect([text(WORK), text('brain-compose.yml')]).toEqual([
    smallBrain[WORK],
    smallBrain['brain-compose.yml'],
  ]);
});

it('creates, duplicates and deletes, as a fork too', async () => {
  const { fork, text } = await openBrain();
  await fork.act({ type: 'session.create', session: 'fresh' });
  expect(text('contexts/session-fresh.yml')).toContain('- KERNEL.md');
  expect(await fork.act({ type: 'session.create', session: 'Work', from: 'work' })).toMatchObject({
    code: 'conflict',
  });
  expect(await fork.read('sessions/fresh')).toMatchObject({ deletable: true });
  expect(await fork.read('sessions/work')).toMatchObject({ deletable: false });
  expect(await edit(fork, 'session.delete', {}, 'fresh')).toMatchObject({ ok: true });
  expect(await edit(fork, 'session.delete', {})).toMatchObject({ code: 'forbidden' });
});

describe('what is locked', () => {
  it("survives a fork's raw edit", async () => {
    const { fork, text } = await openBrain({ [WORK]: smallBrain[WORK].replaceAll('\n', '\r\n') });
    const { content, revision } = await fork.read(`files/${WORK}`);
    expect(content).not.toMatch(/diary|KERNEL/);
    await fork.write({
      path: WORK,
      revision,
      content: content.replaceAll('\r', '').replace('now.md', 'focus.md'),
    });
    expect(text(WORK)).toBe(
      smallBrain[WORK].replace('now.md', 'focus.md').replaceAll('\n', '\r\n'),
    );
  });

  it('can be neither added to nor removed by a fork', async () => {
    const { fork, text } = await openBrain();
    const { content } = await fork.read(`files/${WORK}`);
    for (const edited of [
      'L1: [now.md]\n',
      content.replace('now.md', 'PATHS.md'),
      content.replace('L1:', 'L3:'),
    ]) {
      expect(await fork.write({ path: WORK, content: edited })).toMatchObject({
        code: 'forbidden',
      });
    }
    const removal = (path) => edit(fork, 'session.remove', { layer: 'L1', path });
    expect(await removal('agents/diary.md')).toEqual(await removal('agents/nobody.md'));
    expect(text(WORK)).toBe(smallBrain[WORK]);
  });

  it('includes L0 and secrets for the owner', async () => {
    const { owner } = await openBrain();
    expect(
      await owner.write({ path: WORK, content: smallBrain[WORK].replace('  - KERNEL.md\n', '') }),
    ).toMatchObject({ code: 'forbidden' });
    expect(await edit(owner, 'session.add', { layer: 'L1', path: 'MYSECRETS' })).toMatchObject({
      code: 'forbidden',
    });
  });
});

describe.runIf(realBrain)('the real brain', () => {
  it('has the known manifests, footprints and tiers', async () => {
    const { owner } = await openBrain({}, { from: realBrain });
    expect((await owner.read('sessions')).sessions).toHaveLength(15);
    expect((await owner.read('sessions/pilote')).layers.L1).toHaveLength(6);
    const work = await Promise.all(
      ['free', 'featured', 'pro'].map((tier) => owner.read(`sessions/work?tier=${tier}`)),
    );
    expect(work.map(({ total }) => total.bytes)).toEqual([28_258, 43_265, 57_693]);
    const { tiers } = await owner.read('gates');
    expect(tiers.map(({ agents }) => agents.length)).toEqual([19, 22, 43, 79]);
    expect(tiers.slice(0, 3).map(({ sessions }) => sessions.length)).toEqual([6, 8, 14]);
  });

  it.each([
    ['as it is', (text) => text],
    ['with CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ])('changes by one line and back, %s', async (_name, save) => {
    const { owner, text, change } = await openBrain({}, { from: realBrain });
    const changedLines = (before, after) =>
      after.split('\n').filter((line) => !before.split('\n').includes(line));
    for (const { id, path } of (await owner.read('sessions')).sessions) {
      const original = save(text(path));
      await change({ [path]: original });
      for (const layer of ['L1', 'L1_pro', 'L2']) {
        await edit(owner, 'session.add', { layer, path: 'wiki/added.md' }, id);
        expect(changedLines(original, text(path)), `${id} ${layer}`).toHaveLength(1);
        await edit(owner, 'session.remove', { layer, path: 'wiki/added.md' }, id);
        expect(text(path)).toBe(original);
      }
    }
    const compose = save(text('brain-compose.yml'));
    await change({ 'brain-compose.yml': compose });
    const { revision } = await owner.read('gates');
    await owner.act({
      type: 'gates.set',
      tier: 'free',
      field: 'coach_level',
      value: 'full',
      revision,
    });
    expect(text('brain-compose.yml')).toBe(
      compose.replace('coach_level: boot ', 'coach_level: full '),
    );
  });
});
