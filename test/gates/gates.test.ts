import { readdirSync, statSync, chmodSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { openBrain } from '../brain';
import { smallBrain } from '../small-brain';

async function set(session, tier, field, value, rest) {
  const { revision } = await session.read('gates');
  return session.act({ type: 'gates.set', tier, field, value, revision }, rest);
}

describe('gates', () => {
  it('edits a list in each of its forms', async () => {
    const { owner, text } = await openBrain();
    await set(owner, 'pro', 'sessions', ['audit', 'extra']);
    expect(text('brain-compose.yml')).toBe(
      smallBrain['brain-compose.yml'].replace('- audit\n', '- audit\n      - extra\n'),
    );
    await set(owner, 'free', 'sessions', ['other']);
    await set(owner, 'full', 'agents', ['warden']);
    await set(owner, 'pro', 'agents', '*');
    const { tiers } = await owner.read('gates');
    expect(tiers.map(({ own }) => [own.sessions, own.agents]).slice(1)).toEqual([
      [['audit', 'extra'], '*'],
      ['*', ['warden']],
    ]);
    expect(tiers[1].sessions).toEqual(['other', 'audit', 'extra']);
  });

  it('says what each tier would lose, and refuses a cycle or a wrong value', async () => {
    const { owner } = await openBrain();
    const { effects } = await set(owner, 'free', 'agents', ['orchestrator', 'review', 'diary'], {
      dryRun: true,
    });
    expect(effects.map(({ text }) => text)).toEqual(['free loses debug', 'pro loses debug']);
    expect((await set(owner, 'free', 'extends', 'full')).message).toContain('extending itself');
    expect(await set(owner, 'free', 'coach_level', 'max')).toMatchObject({ code: 'invalid' });
  });

  it('is for the owner alone', async () => {
    const { fork, agent } = await openBrain();
    expect(await fork.read('gates')).toMatchObject({
      editable: false,
      tiers: [{ id: 'free', agents: ['debug', 'orchestrator', 'review'] }],
    });
    for (const session of [fork, agent]) {
      expect(await set(session, 'free', 'distillation', true)).toMatchObject({ code: 'forbidden' });
      expect(await session.act({ type: 'tier.set', tier: 'full' })).toMatchObject({
        code: 'forbidden',
      });
    }
  });

  it.each(['feature_set: free', 'feature_set: { tier: free }', 'feature_set:\n      tier: free'])(
    'changes the tier in "%s" and keeps the key beside it to itself',
    async (line) => {
      const local = `instances:\n  main:\n    ${line}\n    brain_api_key: zzkey\n    active: true\n`;
      const { owner, text, at, bytes } = await openBrain({ 'brain-compose.local.yml': local });
      chmodSync(at('brain-compose.local.yml'), 0o600);
      const preview = await owner.act({ type: 'tier.set', tier: 'pro' }, { dryRun: true });
      const result = await owner.act({ type: 'tier.set', tier: 'pro' });
      expect(text('brain-compose.local.yml')).toBe(local.replace('free', 'pro'));
      expect(statSync(at('brain-compose.local.yml')).mode & 0o777).toBe(0o600);

      const stored = readdirSync(at('.cosmos'), { recursive: true })
        .map((name) => `.cosmos/${name}`)
        .filter((path) => statSync(at(path)).isFile())
        .map((path) => String(path.includes('/objects/') ? inflateSync(bytes(path)) : bytes(path)));
      expect(
        JSON.stringify([preview, result, await owner.read(`history/${result.change}`), stored]),
      ).not.toContain('zzkey');
      await owner.act({ type: 'history.undo', change: result.change });
      expect(text('brain-compose.local.yml')).toBe(local);
    },
  );

  it('makes the machine file when there is none', async () => {
    const { owner } = await openBrain({ 'brain-compose.local.yml': null });
    await owner.act({ type: 'tier.set', tier: 'owner' });
    expect((await owner.read('gates')).tier).toBe('full');
  });
});

describe('routing', () => {
  const route = (session, from, to, fields) =>
    session.act({ type: 'route.set', from, to, enabled: true, ...fields });
  const edge = async (session) =>
    (await session.read('graph')).edges.find(({ from, to }) => from === 'debug' && to === 'review');

  it('turns a route off, narrows it, and drops the line when it says nothing', async () => {
    const { fork, text } = await openBrain();
    await route(fork, 'debug', 'review', { enabled: false });
    expect(await edge(fork)).toMatchObject({ enabled: false });
    await route(fork, 'debug', 'review', { signals: ['return'] });
    expect(await edge(fork)).toMatchObject({ enabled: true, signals: ['RETURN'] });
    await route(fork, 'debug', 'review', { signals: null });
    expect(text('profil/routing.yml')).not.toContain('debug');
  });

  it('refuses a route outside the matrix with its rule, raw or not', async () => {
    const { owner } = await openBrain();
    expect((await route(owner, 'review', 'ship')).message).toContain(
      'review does not list ship in sends_to',
    );
    const raw = await owner.write({
      path: 'profil/routing.yml',
      content: 'routes:\n  - { from: review, to: ship }\n',
    });
    expect(raw.message).toContain('sends_to');
  });

  it('keeps a fork to the project layer', async () => {
    const { fork } = await openBrain();
    expect(await route(fork, 'orchestrator', 'debug', { enabled: false })).toMatchObject({
      code: 'forbidden',
    });
    const content = 'routes:\n  - { from: orchestrator, to: debug, enabled: false }\n';
    expect(await fork.write({ path: 'profil/routing.yml', content })).toMatchObject({
      code: 'forbidden',
    });
  });
});
