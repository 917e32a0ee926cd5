import { expect, it } from 'vitest';
import { openBrain } from '../brain';

const always = (lines: number) => `---\ncontext_tier: always\n---\n${'x\n'.repeat(lines)}`;
const token = `ghp_${'a1B2c3'.repeat(6)}`;
const codes = (groups) => groups.map(({ code }) => code);

async function alerts(viewer) {
  const { notifications } = await viewer.read('notifications?grouped=0');
  return {
    bell: notifications.filter(({ kind }) => kind === 'health').length,
    rail: (await viewer.read('overview')).counts.health,
  };
}

it('silences an accepted failure until it gets worse, or is taken back', async () => {
  const { owner, change } = await openBrain({ 'wiki/a.md': always(2100) });
  const accept = () => owner.act({ type: 'health.accept', code: 'always_loaded', reason: 'Ours' });
  expect(await alerts(owner)).toEqual({ bell: 1, rail: 1 });

  expect(await accept()).toMatchObject({ ok: true });
  expect(await alerts(owner)).toEqual({ bell: 0, rail: 0 });
  const health = await owner.read('health?accepted=1');
  expect(health.status).not.toBe('failures');
  expect(codes(health.accepted)).toEqual(['always_loaded']);
  expect(health.findings).toMatchObject([{ acceptance: { reason: 'Ours', worse: false } }]);

  // Its message changes with the count.
  await change({ 'wiki/a.md': always(1700) });
  expect(codes((await owner.read('health')).groups)).not.toContain('always_loaded');

  await change({ 'wiki/a.md': always(2101) });
  expect(await alerts(owner)).toEqual({ bell: 1, rail: 1 });
  expect((await owner.read('health')).findings[0].acceptance).toMatchObject({ worse: true });

  await accept();
  expect(await alerts(owner)).toEqual({ bell: 0, rail: 0 });
  await owner.act({ type: 'health.restore', code: 'always_loaded' });
  expect(await alerts(owner)).toEqual({ bell: 1, rail: 1 });
});

it('follows a finding that moves in its file, and shows a new one of an accepted group', async () => {
  const { owner, change, snapshot } = await openBrain({ 'wiki/a.md': `${token}\n` });
  const open = async () =>
    (await owner.read('health?code=plain_credential')).findings.map(({ line }) => line);
  await owner.act({ type: 'health.accept', code: 'plain_credential', reason: 'A sample' });
  const ledger = Object.entries(snapshot()).filter(([path]) => path.includes('/accepted.'));
  expect(ledger).toHaveLength(1);
  expect(JSON.stringify(ledger)).not.toContain(token);

  await change({ 'wiki/a.md': `# Title\r\n\r\n${token}` });
  expect(await open()).toEqual([]);
  await change({ 'wiki/a.md': `${token.replace('a1', 'z9')}\n${token}\n` });
  expect(await open()).toEqual([1]);
});

it('accepts one finding alone, for the owner alone, and with a reason', async () => {
  const { owner, as } = await openBrain({ 'wiki/a.md': token, 'wiki/b.md': token });
  const fork = await as('fork');
  const [{ id, code }, other] = (await owner.read('health?code=plain_credential')).findings;
  const action = { type: 'health.accept', code, id, reason: 'Private words' };
  expect(await fork.act(action)).toMatchObject({ code: 'forbidden' });
  expect(await owner.act({ ...action, reason: ' ' })).toMatchObject({ code: 'invalid' });
  expect(await owner.act({ ...action, id: 'none' })).toMatchObject({ code: 'not_found' });
  expect(await alerts(fork)).toEqual({ bell: 2, rail: 2 });

  await owner.act(action);
  expect((await owner.read(`health?code=${code}`)).findings).toEqual([other]);
  expect(await alerts(fork)).toEqual({ bell: 1, rail: 1 });
  expect(await fork.read('health?accepted=1')).toMatchObject({ accepted: [], findings: [] });
});

it('tells a fork of too many lines only when its own files can mend that', async () => {
  const { owner, as, change } = await openBrain({ 'profil/big.md': always(2100) });
  const fork = await as('fork');
  expect(await alerts(owner)).toEqual({ bell: 1, rail: 1 });
  expect(await alerts(fork)).toEqual({ bell: 0, rail: 0 });
  expect(codes((await fork.read('health')).groups)).not.toContain('always_loaded');
  await change({ 'profil/big.md': always(1000), 'wiki/a.md': always(1100) });
  expect(await alerts(fork)).toEqual({ bell: 1, rail: 1 });
});
