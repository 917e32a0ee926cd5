import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { PIN, ROUNDING, RULES, shopWith, todoAt } from './shop';

// Each job starts a dozen programs, which a busy machine makes slow.
vi.setConfig({ testTimeout: 180_000 });

test('a to-do is given with the brain, proven, landed and ticked', async () => {
  const { brain, shop, serve, inShop, inBrain, workTrees } = shopWith(
    { 'Round the total': [ROUNDING] },
    { 'vie/diary.md': 'Dear diary' },
  );
  const server = await serve();
  const run = await server.give({ ...todoAt(3), agent: 'debug' });
  expect(await server.owner.act({ type: 'run.start', ...todoAt(3) })).toMatchObject({
    code: 'conflict',
  });

  const review = await server.inReview(run);
  const [{ input }] = brain.calls();
  for (const words of ['Cents must go.', '2.4 gives 2', 'Prices are in euros.', '"title":"now.md"'])
    expect(input).toContain(words);
  expect(input).not.toContain('Dear diary');
  expect(review).toMatchObject({
    title: 'shop · Round the total',
    witness: 'proven',
    checks: [
      {
        commit: review.commit,
        passed: true,
        output: expect.stringContaining('with PIN=•••'),
        witness: { cause: 'assertion', tests: ['test/round.js'] },
      },
    ],
    job: { state: 'review', criteria: [{ text: '2.4 gives 2', evidence: 'I ran it' }] },
    landing: { checked: 'passed', target: 'main', canLand: true },
  });
  expect(JSON.stringify(review)).not.toContain(PIN);
  const row = async () => (await server.owner.read('projects/shop')).todos[0];
  expect(await row()).toMatchObject({ job: { run, state: 'review' } });

  const fork = await server.as('fork');
  expect(await fork.read(`runs/${run}`)).toMatchObject({ checks: [], landing: null });
  for (const other of [fork, await server.as('agent')])
    expect(await other.act({ type: 'run.land', run, commit: review.commit })).toMatchObject({
      code: 'forbidden',
    });

  shop.put('notes.txt', 'mine');
  const { landed } = await server.land(run, { message: 'Round totals' });
  expect(landed).toEqual({ branch: 'main', commit: shop.git('rev-parse', 'main') });
  expect(shop.git('log', '--format=%s', '-1')).toBe('Round totals');
  expect(shop.git('show', '--name-only', '--format=')).toBe('cart.js\ntest/round.js');
  expect(shop.git('rev-list', '--count', 'main')).toBe('2');
  expect([inShop('cart.js'), inShop('notes.txt')]).toEqual([ROUNDING['cart.js'], 'mine']);
  expect(await row()).toMatchObject({ done: true, job: { state: 'landed' } });
  expect(inBrain('todo/shop.md')).toContain('  - [x] 2.4 gives 2\n- [ ] Add a tax');
  await expect.poll(() => shop.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
  await expect.poll(workTrees).toBe(0);
  expect((await server.owner.read('kept-folders')).folders).toEqual([]);
  expect(inBrain(`ambient/runs/${run}.jsonl`)).toContain('"witness":"proven"');
  expect(inBrain(`ambient/runs/${run}.jsonl`)).not.toMatch(/check\.js|All tests pass|Round totals/);

  expect(await server.read(run)).toMatchObject({ canRepeat: false });
  await server.act({ type: 'run.revert', run });
  await server.until(run, { job: { state: 'reverted' }, canRepeat: true });
  expect(inShop('test/round.js')).toBeUndefined();
  expect(await row()).toMatchObject({ done: false });
});

test('a false claim goes back with its output, twice at most', async () => {
  const untrue = { 'test/round.js': ROUNDING['test/round.js'] };
  const { brain, serve } = shopWith({ Mended: [untrue, ROUNDING], Hopeless: [untrue] });
  const server = await serve();
  const mended = await server.inReview(await server.give({ task: 'Mended' }));
  expect(mended.checks).toMatchObject([{ passed: false, failsOnBase: false }, { passed: true }]);
  expect(brain.calls()[1]?.input).toContain('AssertionError');

  const run = await server.give({ task: 'Hopeless' });
  const { checks, commit, steps } = await server.inReview(run);
  expect([checks.map(({ passed }) => passed), steps[0]?.attempts]).toEqual([
    [false, false, false],
    3,
  ]);
  expect(await server.owner.act({ type: 'run.land', run, commit })).toMatchObject({
    ok: false,
    message: expect.stringContaining('check failed'),
  });
  expect((await server.land(run, { force: true })).landed).toMatchObject({ branch: 'main' });
});

test('the witness tells tests that prove nothing, a missing import, and no test', async () => {
  const { serve } = shopWith({
    Idle: [{ ...ROUNDING, 'test/round.js': "require('assert').ok(true);\n" }],
    Import: [{ 'tax.js': '', 'test/tax.js': "require('../tax.js');\n" }],
    // What a worker leaves in an ignored folder does not reach the check.
    Untested: [{ 'cart.js': ROUNDING['cart.js'], 'deps/lib.js': 'throw 1' }],
  });
  const server = await serve();
  const reviews = [];
  for (const task of ['Idle', 'Import', 'Untested'])
    reviews.push(await server.inReview(await server.give({ task })));
  expect(reviews).toMatchObject([
    { witness: 'unproven' },
    { witness: 'proven', checks: [{ witness: { cause: 'missing' }, failsOnBase: false }] },
    { witness: 'none', checks: [{ passed: true }] },
  ]);
});

test("the person's edits are committed and checked, and make the old commit stale", async () => {
  const { serve, inShop } = shopWith({ Round: [ROUNDING] });
  const server = await serve();
  const run = await server.give({ task: 'Round' });
  const { landing, commit } = await server.inReview(run);
  writeFileSync(`${landing.folder}/README.md`, 'By hand');
  await server.act({ type: 'run.check', run });
  const again = await server.until(run, { checks: [{ commit }, { passed: true }] });
  expect(again.checks[1].commit).toBe(again.commit);
  expect(await server.owner.act({ type: 'run.land', run, commit })).toMatchObject({
    code: 'conflict',
  });

  // An edit that nobody has seen on the page neither lands nor is lost.
  writeFileSync(`${landing.folder}/late.md`, 'Later');
  expect(await server.land(run)).toMatchObject({
    landed: null,
    landing: { obstacle: { kind: 'stale' } },
  });
  await server.until(run, { landing: { checked: 'stale' }, job: { state: 'approved' } });
  await server.act({ type: 'run.check', run });
  await server.until(run, { landing: { checked: 'passed' } });
  await server.land(run);
  expect([inShop('README.md'), inShop('late.md')]).toEqual(['By hand', 'Later']);
});

test('a failed set-up stops the job before any worker, and Test shows it too', async () => {
  const { brain, shop, serve, workTrees } = shopWith({ Round: [ROUNDING] });
  const server = await serve();
  const tested = async () => {
    await server.act({ type: 'project.test', project: 'shop' });
    const result = async () => (await server.owner.read('settings')).projects[0].test.result;
    await expect.poll(result).toBeDefined();
    return result();
  };
  expect(await tested()).toMatchObject({ copied: ['.env'], check: { passed: true } });
  shop.put('broken', '');
  shop.git('add', 'broken');
  shop.git('commit', '-m', 'Break the set-up');
  expect(await tested()).toMatchObject({ setup: { passed: false } });
  const { reason } = await server.reaches(await server.give({ task: 'Round' }), 'failed');
  expect(reason).toContain('no network for PIN=•••');
  expect([brain.calls(), workTrees(), shop.git('branch', '--list', 'cosmos*')]).toEqual([
    [],
    0,
    '',
  ]);
});

test("no job sees another's leftovers, and .worktreeinclude is honoured", async () => {
  const { shop, serve } = shopWith({ First: [{ 'deps/left.js': '' }], Second: [{ 'a.md': '' }] });
  shop.put('.worktreeinclude', '.env\n');
  const server = await serve({ setup: RULES.setup });
  const folders = [];
  for (const task of ['First', 'Second']) {
    const { landing } = await server.inReview(await server.give({ task }));
    expect(landing.checked).toBe('unchecked');
    folders.push(landing.folder);
  }
  expect(folders.map((folder) => readdirSync(`${folder}/deps`))).toEqual([
    ['left.js', 'lib.js'],
    ['lib.js'],
  ]);
  expect(readFileSync(`${folders[1]}/.env`, 'utf8')).toContain(PIN);
  expect(readdirSync(shop.dir)).not.toContain('deps');
});

test('gate: 0-failures takes the check, and not the word of the worker', async () => {
  const workflow = 'name: gated\nchain:\n  - { step: 1, gate: 0-failures, agents: [debug] }\n';
  const { serve } = shopWith({ '': [ROUNDING] }, { 'workflows/gated.yml': workflow });
  const server = await serve();
  const run = await server.give({ workflow: 'gated' });
  expect(await server.reaches(run, 'succeeded')).toMatchObject({ checks: [{ passed: true }] });
});

test('run.start takes exactly one of a workflow, a task and a to-do', async () => {
  const { owner } = await shopWith({}).serve();
  for (const given of [{}, { task: 'a', workflow: 'job' }, { task: 'a', ...todoAt(3) }, todoAt(1)])
    expect(await owner.act({ type: 'run.start', ...given })).toMatchObject({ code: 'invalid' });
});
