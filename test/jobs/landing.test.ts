import { chmodSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { ROUNDING, shopWith, todoAt } from './shop';

// Each job starts a dozen programs, which a busy machine makes slow.
vi.setConfig({ testTimeout: 180_000 });

const NAMED = 'exports.total = (cost) => cost;\n';
const BOTH = 'exports.total = (cost) => Math.round(cost);\n';

test('a conflict goes back to the worker, who resolves it by editing', async () => {
  const { brain, shop, serve, inShop } = shopWith({
    Round: [ROUNDING],
    Name: [{ 'cart.js': NAMED }, { 'cart.js': BOTH }],
  });
  const server = await serve();
  const [first, run] = [await server.give({ task: 'Round' }), await server.give({ task: 'Name' })];
  await server.inReview(first);
  const { commit } = await server.inReview(run);
  await server.land(first);
  expect(await server.owner.act({ type: 'run.land', run, commit })).toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('cart.js'),
  });
  await server.until(run, {
    job: { state: 'review' },
    landing: { obstacle: { kind: 'conflict' } },
  });

  await server.act({ type: 'run.intervene', run, note: 'Resolve the conflict.' });
  await server.until(run, { checks: [{}, { passed: true }], landing: { obstacle: null } });
  await server.inReview(run);
  expect(brain.calls().at(-1)?.input).toContain('no conflict marker: cart.js');
  expect((await server.owner.read(`changes/${run}`)).changes.files).toMatchObject([
    { path: 'cart.js' },
  ]);
  await server.land(run);
  expect(inShop('cart.js')).toBe(BOTH);
  expect(shop.git('log', '--format=%s', '-2')).toBe('Name\nRound');
  expect(shop.git('rev-list', '--count', 'main')).toBe('3');
});

test('a branch that has moved is checked merged, and uncommitted work is never touched', async () => {
  const { shop, serve, inShop } = shopWith({ Round: [ROUNDING] });
  const server = await serve();
  const run = await server.give({ task: 'Round' });
  const { commit } = await server.inReview(run);
  shop.put('cart.js', 'unsaved');
  shop.put('test/round.js', 'untracked');
  expect(await server.owner.act({ type: 'run.land', run, commit })).toMatchObject({
    message: expect.stringContaining('cart.js, test/round.js'),
  });
  expect([inShop('cart.js'), inShop('test/round.js')]).toEqual(['unsaved', 'untracked']);
  shop.git('checkout', 'cart.js');
  shop.git('clean', '-f', 'test');

  shop.put('test/cents.js', "require('assert').equal(require('../cart.js').total(0.2), 0.2);\n");
  shop.git('add', 'test');
  shop.git('commit', '-m', 'Keep cents');
  expect(await server.land(run)).toMatchObject({
    landed: null,
    checks: [{ passed: true }, { passed: false, merged: true }],
    landing: { obstacle: { kind: 'check' } },
  });
  expect(shop.git('log', '--format=%s', '-1')).toBe('Keep cents');
  const toLand = async () =>
    (await server.owner.read('inbox')).items.filter(({ kind }) => kind === 'landing');
  expect(await toLand()).toMatchObject([{ subject: run, project: 'shop' }]);

  shop.git('mv', 'test/cents.js', 'cents.js');
  shop.git('commit', '-m', 'Let cents go');
  expect((await server.land(run)).checks.at(-1)).toMatchObject({
    passed: true,
    commit: shop.git('rev-parse', 'main'),
  });
  expect(await toLand()).toEqual([]);
});

test('a project at palier b lands on dev/autonome, and its backlog gets a closing report', async () => {
  const path = 'workspace/backlog/shop/SH-1.md';
  const { shop, serve, inShop, inBrain } = shopWith(
    { Round: [ROUNDING], More: [{ 'more.md': '' }] },
    {
      'projets/shop.md': '---\nprefixe: SH\npalier: b\n---\n# Shop\n',
      [path]: '### [SH-1] Round\n\n- [ ] 2.4 gives 2\n',
    },
  );
  const server = await serve();
  const run = await server.give(todoAt(1, path));
  await server.inReview(run);
  expect((await server.land(run)).landed).toMatchObject({ branch: 'dev/autonome' });
  expect(inShop('test/round.js')).toBeUndefined();
  expect(inBrain(path)).toMatch(
    /✅[^]*mesuré : la vérification du projet passe.*tenu par : `test\/round\.js`/,
  );

  const next = await server.inReview(await server.give({ task: 'More' }));
  expect(shop.git('rev-parse', `${next.commit}^`)).toBe(shop.git('rev-parse', 'dev/autonome'));
});

test("a push shows the forge's link, and a merge made elsewhere ticks the to-do", async () => {
  const { brain, shop, serve, inBrain } = shopWith({ 'Round the total': [ROUNDING] });
  const forge = brain.at('../forge.git');
  shop.git('clone', '--bare', '.', forge);
  shop.git('remote', 'add', 'origin', forge);
  const hook = `${forge}/hooks/post-receive`;
  writeFileSync(hook, '#!/bin/sh\necho "Open one at https://forge.example/shop/pull/new/x"\n');
  chmodSync(hook, 0o755);
  const server = await serve();
  const run = await server.give(todoAt(3));
  const { commit, branch } = await server.inReview(run);
  await server.act({ type: 'run.push', run, commit });
  await server.until(run, {
    status: 'succeeded',
    landing: { pushed: { url: 'https://forge.example/shop/pull/new/x' } },
  });
  expect(shop.git('--git-dir', forge, 'rev-parse', branch)).toBe(commit);
  expect(inBrain('todo/shop.md')).toContain('- [ ] Round the total');

  shop.git('--git-dir', forge, 'update-ref', 'refs/heads/main', commit);
  shop.git('fetch');
  await server.until(run, { landed: { branch: 'origin/main', elsewhere: true } });
  expect(inBrain('todo/shop.md')).toContain('- [x] Round the total');
});

test('a follow-up on a job that has landed begins a new branch', async () => {
  const { shop, serve } = shopWith({ Round: [ROUNDING, { 'docs.md': 'Rounded' }] });
  const server = await serve();
  const run = await server.give({ task: 'Round' });
  await server.inReview(run);
  await server.land(run);
  await server.act({ type: 'run.intervene', run, note: 'Document it.' });
  expect(await server.inReview(run)).toMatchObject({ landed: null, witness: 'none' });
  await server.land(run);
  expect(shop.git('show', '--name-only', '--format=')).toBe('docs.md');
});

test('the boxes that were given with a to-do are ticked with it, and a revert opens only those', async () => {
  const list = (mark: string) =>
    `- [${mark}] Round\n  - [x] Agreed\n  - [${mark}] 2.4 gives 2\n- [ ] Next\n  - [ ] 2.4 gives 2\n`;
  const { serve, inBrain } = shopWith({ Round: [ROUNDING] }, { 'todo/shop.md': list(' ') });
  const server = await serve({ copy: ['.env'] });
  const run = await server.give(todoAt(1));
  await server.inReview(run);
  await server.land(run);
  expect(inBrain('todo/shop.md')).toBe(list('x'));
  await server.act({ type: 'run.revert', run });
  await expect.poll(() => inBrain('todo/shop.md')).toBe(list(' '));
});

test('the first steps find a landed job behind any number of others', async () => {
  const server = await shopWith({ 'Round the total': [ROUNDING] }).serve();
  const run = await server.give(todoAt(3));
  await server.inReview(run);
  for (let count = 0; count < 31; count++) {
    const other = await server.act({ type: 'run.start', task: `Idle ${count}` });
    await server.owner.act({ type: 'run.cancel', run: other.run });
  }
  expect(await server.owner.read('first-steps')).toMatchObject({ landed: false, jobToLand: run });
  await server.land(run);
  expect(await server.owner.read('first-steps')).toMatchObject({ landed: true, jobToLand: null });
});
