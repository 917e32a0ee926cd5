import { expect, it } from 'vitest';
import { openBrain, realBrain } from '../brain';
import { agentFile } from '../small-brain';

const findings = async (viewer, code: string) =>
  (await viewer.read(`health?code=${code}`)).findings;

it('removes an expired lock, and no other', async () => {
  const { owner, as } = await openBrain({
    'locks/old.lock': 'file: now.md\nexpires_at: 2020-01-01T10:00',
    'locks/live.lock': 'file: wiki/a.md\nexpires_at: 2999-01-01T10:00',
  });
  const [{ fix }] = await findings(owner, 'expired_lock');
  expect(await (await as('fork')).act(fix.action)).toMatchObject({ code: 'forbidden' });
  const unlock = (path: string) => owner.act({ type: 'health.unlock', path });
  expect(await unlock('locks/live.lock')).toMatchObject({ code: 'conflict' });
  expect(await unlock('KERNEL.md')).toMatchObject({ code: 'not_found' });
  expect(await owner.act(fix.action)).toMatchObject({ ok: true });
  expect(await findings(owner, 'expired_lock')).toEqual([]);
});

it('offers to create a missing note, and gives no such offer for a kernel file', async () => {
  const { owner } = await openBrain({
    'contexts/session-a.yml': 'L1:\n  - wiki/new.md\n  - profil/spec.md\n',
  });
  const missing = await findings(owner, 'missing_file');
  expect(missing.map(({ create }) => create)).toEqual(['wiki/new.md', undefined]);
});

it('gives the line that opens a one-sided route', async () => {
  const silent = agentFile('project', { receives: ['human'] });
  const { owner, change } = await openBrain({
    'agents/caller.md': agentFile('project', { sends: ['silent'] }),
    'agents/silent.md': silent,
  });
  const route = async () =>
    (await findings(owner, 'one_sided_route')).find(({ path }) => path === 'agents/caller.md');
  const { onDisk } = await route();
  expect(onDisk.text).toContain('agents/silent.md');
  await change({ 'agents/silent.md': silent.replace(/receives_from:.*/, onDisk.copy) });
  expect(await route()).toBeUndefined();
});

it.runIf(realBrain)('leaves no finding of the real brain without a next step', async () => {
  const { owner } = await openBrain({}, { from: realBrain });
  const all = (await owner.read('health')).findings;
  expect(all.filter(({ fix, create, onDisk }) => !fix && !create && !onDisk)).toEqual([]);
  for (const { fix } of all.filter((each) => each.fix))
    expect(await owner.write({ action: fix.action, dryRun: true })).toMatchObject({ ok: true });
});
