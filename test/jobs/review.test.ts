import { execSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bareGit, makeRepository } from '../repository';
import { bash, done, withClaude } from '../workflows/with-claude';
import { ROUNDING, shopWith } from './shop';

it('warns of what lies past the files whose lines are sent, and gives those lines on demand', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 600 }, (_, at) => [`a/[${at}].js`, `${at}\n`]),
  );
  const weakened = { 'test/base.js': null, 'test/z.js': '// it.skip(\n', 'check.js': '' };
  const server = await shopWith({ Weaken: [{ ...many, ...weakened }], Round: [ROUNDING] }).serve();
  const [weak, sound] = [
    await server.give({ task: 'Weaken' }),
    await server.give({ task: 'Round' }),
  ];
  await server.inReview(weak);
  const { changes, warnings } = await server.owner.read(`changes/${weak}`);
  expect(warnings).toEqual([
    { kind: 'tests_deleted', files: ['test/base.js'], count: 1 },
    { kind: 'tests_skipped', files: ['test/z.js'], count: 1 },
    { kind: 'check_changed', files: ['check.js'], count: 1 },
  ]);
  expect(changes.files).toHaveLength(603);
  expect(changes.files[599]).toMatchObject({ path: 'a/[9].js', omitted: 'later', patch: '' });
  const one = `changes/${weak}?path=${encodeURIComponent('a/[9].js')}`;
  expect((await server.owner.read(one)).changes.files).toMatchObject([
    { patch: expect.stringContaining('+9') },
  ]);
  const fork = await server.as('fork');
  for (const view of [one, `changes/${weak}`])
    expect(await fork.read(view)).toEqual({ changes: null, warnings: [] });

  await server.inReview(sound);
  expect((await server.owner.read(`changes/${sound}`)).warnings).toEqual([]);
  const today = JSON.stringify(await server.owner.read('inbox'));
  expect(today).toContain(`&run=${sound}`);
  expect(today).toContain('The new tests fail on the old code');
});

it('allows a command for the project as it is answered, and no other command', async () => {
  const write = { tool: 'Write', input: { file_path: '/elsewhere/a.txt', content: 'a' } };
  const moves = [bash('echo a > a'), bash('echo a > a'), bash('echo a > a && ls'), write, done];
  const { brain, env, serve } = withClaude({ '': moves });
  const shop = makeRepository(brain.at('../shop'), { 'cart.js': '' });
  symlinkSync(execSync('command -v git').toString().trim(), `${env.PATH}/git`);
  Object.assign(env, bareGit);
  const server = await serve('claude-code', '--project', `shop=${shop.dir}`);
  const { run } = await server.owner.act({ type: 'run.start', project: 'shop', task: 'Try' });
  const allowed = async () => JSON.stringify((await server.owner.read('settings')).projects);
  expect(await server.question(run)).toMatchObject({ text: 'echo a > a', canAllowAlways: true });
  expect(await server.decide(run, 'reject', { always: true })).toMatchObject({ code: 'invalid' });
  expect(
    await server.decide(run, 'approve', { always: true }, await server.as('fork')),
  ).toMatchObject({ ok: false });
  expect(await allowed()).not.toContain('echo');
  expect(await server.decide(run, 'approve', { always: true })).toMatchObject({ ok: true });
  expect(await allowed()).toContain('"allow":["echo a > a"]');

  expect(await server.question(run)).toMatchObject({ text: 'echo a > a && ls' });
  await server.decide(run, 'reject');
  expect(await server.question(run)).toMatchObject({ tool: 'Write', canAllowAlways: false });
  expect(await server.decide(run, 'approve', { always: true })).toMatchObject({ code: 'invalid' });
});
