import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import released from './released-diff.json';
import { exampleBrain } from './served-brain';

const [, run] = /^ambient\/runs\/([\w-]+)/.exec(Object.keys(released)[0] ?? '') ?? [];

test('a diff that the last release stored in the brain opens, before and after Health moves it out', async () => {
  const brain = exampleBrain(released);
  const { owner, as } = await brain.serve();
  const file = brain.at(`ambient/runs/${run}/5.changes.json`);
  const diffs = () =>
    Promise.all(['', '?step=0'].map((query) => owner.read(`changes/${run}${query}`)));
  const shown = {
    changes: { files: [{ path: 'cart.js', patch: expect.stringContaining('+two') }] },
  };
  expect(await diffs()).toMatchObject([shown, shown]);

  const findings = async (client = owner) =>
    (await client.read('health?code=diffs_in_brain')).findings;
  const [{ fix }] = await findings();
  const fork = await as('fork');
  expect(await findings(fork)).toEqual([]);
  expect(await fork.act(fix.action)).toMatchObject({ code: 'forbidden' });
  expect(existsSync(file)).toBe(true);

  expect(await owner.act(fix.action)).toMatchObject({ ok: true });
  expect(existsSync(file)).toBe(false);
  expect(await findings()).toEqual([]);
  expect(await diffs()).toMatchObject([shown, shown]);
});
