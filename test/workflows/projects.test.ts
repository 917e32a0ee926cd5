import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bareGit, makeRepository } from '../repository';
import { chain, exampleBrain } from './served-brain';

const KERNEL_LINE = 'The seventh gate opens only at dusk';
const SECRET = `ghp_${'aB3dE6gH9'.repeat(4)}`;

function setUp(workflow: string, script: string) {
  const brain = exampleBrain({
    'workflows/job.yml': workflow,
    'projets/shop.md': '# Shop\n',
    'KERNEL.md': `# Kernel\n\n${KERNEL_LINE}\n`,
  });
  const shop = makeRepository(brain.at("../Ada's shop"), { 'cart.js': 'one\ntwo\n' });
  const executor = ['--executor', brain.executor(script)];
  async function serve(flags = ['--project', `shop=${shop.dir}`]) {
    const server = await brain.serve([...executor, ...flags], bareGit);
    const start = async (): Promise<string> =>
      (await server.owner.act({ type: 'run.start', workflow: 'job', project: 'shop' })).run;
    return { ...server, start };
  }
  const workTrees = () => shop.git('worktree', 'list').split('\n').length - 1;
  return { brain, shop, serve, workTrees };
}

test("a run is watched, reviewed and committed, beside the owner's own work", async () => {
  const { brain, shop, serve, workTrees } = setUp(
    chain(1).replace('type:', 'review: true, type:'),
    `fs.appendFileSync('cart.js', 'discount' + task.attempt + ' ${SECRET}\\n');
     fs.writeFileSync('.env', 'PIN=hunter');
     console.error('warming up ${SECRET}\\n     3\\t${KERNEL_LINE}');
     console.log('compiling cart.js');
     const wait = setInterval(() => fs.existsSync(__dirname + '/go') && clearInterval(wait), 20);`,
  );
  shop.put('staged.txt', 'mine');
  shop.git('add', 'staged.txt');
  shop.put('cart.js', 'unsaved\n');
  const checkout = () => [
    shop.git('status', '--short', '--branch'),
    shop.git('rev-parse', 'HEAD'),
    shop.git('diff'),
  ];
  const before = checkout();
  const server = await serve();
  const fork = await server.as('fork');
  const run = await server.start();

  const output = async () => (await server.owner.read('work')).steps[0]?.text;
  await expect.poll(output).toContain('compiling cart.js');
  await expect.poll(output).toContain('warming up (masked)');
  expect(await output()).not.toContain('seventh gate');
  expect(await fork.read('work')).toEqual({ steps: [] });
  writeFileSync(brain.at('../go'), '');

  const { id, token } = await server.question(run);
  expect((await server.owner.read(`changes/${run}?step=0`)).changes.files).toMatchObject([
    { path: 'cart.js', patch: expect.stringContaining('+discount1 (masked)') },
  ]);
  const feedback = [{ severity: 'required', comment: 'Round it', path: 'cart.js', line: 3 }];
  await server.owner.act({ type: 'interaction.answer', id, token, decision: 'modify', feedback });
  await server.answer(run);
  const { branch, mergeCommand } = await server.reaches(run, 'succeeded');
  expect(brain.calls()[1]?.input).toContain('"path":"cart.js","line":3');
  expect(brain.calls()[1]?.input).not.toContain('discount1');

  expect(branch).toBe(`cosmos/${run}`);
  expect(mergeCommand).toMatch(new RegExp(`^git -C '.*Ada'\\\\''s shop' merge ${branch}$`));
  expect(shop.git('rev-list', '--count', `main..${branch}`)).toBe('2');
  await expect
    .poll(() => server.read(run))
    .toMatchObject({
      commit: shop.git('rev-parse', `${branch}`),
      leftOut: [{ path: '.env', reason: 'secret' }],
      keptFolders: [{ holds: [{ path: '.env', kind: 'secret' }] }],
    });
  const { folders, bytes } = await server.owner.read('kept-folders');
  const [{ folder, revision }] = folders;
  expect(bytes).toBeGreaterThan(0);
  expect(await fork.read('kept-folders')).toEqual({ folders: [], bytes: 0 });
  expect(await fork.act({ type: 'folder.discard', folder, revision })).toMatchObject({
    code: 'forbidden',
  });
  expect(
    await server.owner.act({ type: 'folder.discard', folder: shop.dir, revision }),
  ).toMatchObject({ code: 'not_found' });

  // What the host was not told of is not deleted.
  writeFileSync(`${folder}/notes.md`, 'Mine');
  await server.owner.act({ type: 'folder.discard', folder, revision });
  const kept = async () => (await server.read(run)).keptFolders[0];
  await expect.poll(kept).toMatchObject({ count: 2, discarding: false });
  await server.owner.act({ type: 'folder.discard', folder, revision: (await kept())!.revision });
  await expect.poll(kept).toBeUndefined();
  expect([workTrees(), existsSync(folder)]).toEqual([0, false]);
  expect(readdirSync(brain.at('ambient/runs'), { recursive: true }).join()).not.toContain(
    'changes',
  );
  expect(checkout()).toEqual(before);
  expect(readFileSync(brain.at(`ambient/runs/${run}.jsonl`), 'utf8')).not.toContain('warming up');

  for (const view of [`runs/${run}`, `changes/${run}`]) {
    expect(JSON.stringify(await server.owner.read(view))).toContain('cart.js');
    expect(JSON.stringify(await fork.read(view))).not.toMatch(/cart\.js|Ada's|cosmos\//);
  }
});

test('a project with no repository waits for one, and its items then take turns', async () => {
  const { brain, shop, serve } = setUp(
    'name: job\nconcurrency: 3\nfor_each:\n  items: [a, b, c]\n  spawn: debug\n',
    `fs.mkdirSync('busy'); fs.appendFileSync('cart.js', task.step + '\\n');
     setTimeout(() => { fs.rmdirSync('busy'); console.log('Done'); }, 100);`,
  );
  const server = await serve([]);
  const run = await server.start();
  expect((await server.reaches(run, 'waiting')).reason).toContain('has no repository');
  expect(brain.calls()).toEqual([]);
  const set = (folder: string) =>
    server.owner.act({ type: 'settings.set', project: { name: 'shop', folder } });
  expect(await set(brain.at('agents'))).toMatchObject({
    message: expect.stringContaining('not a git repository'),
  });
  expect(await set(shop.dir)).toMatchObject({ ok: true });
  const { branch, failed } = await server.reaches(run, 'succeeded');
  expect(failed).toBe(0);
  expect(shop.git('show', `${branch}:cart.js`)).toBe('one\ntwo\na\nb\nc');
  expect(shop.git('rev-list', '--count', `main..${branch}`)).toBe('3');
});

test('after kill -9 a step goes on from its files, and a cancelled one keeps them', async () => {
  const { brain, shop, serve, workTrees } = setUp(
    chain(1),
    `fs.appendFileSync('cart.js', 'try' + task.attempt + '\\n');
     fs.writeFileSync(__dirname + '/try' + task.attempt, ''); hang();`,
  );
  const first = await serve();
  const run = await first.start();
  await expect.poll(() => existsSync(brain.at('../try1'))).toBe(true);
  first.child.kill('SIGKILL');
  const second = await serve();
  await expect.poll(() => existsSync(brain.at('../try2'))).toBe(true);
  const project = { name: 'shop', folder: null };
  expect(await second.owner.act({ type: 'settings.set', project })).toMatchObject({
    code: 'conflict',
  });
  expect(workTrees()).toBe(1);
  await second.owner.act({ type: 'run.cancel', run });
  await expect.poll(workTrees).toBe(0);
  expect(shop.git('show', `cosmos/${run}:cart.js`)).toBe('one\ntwo\ntry1\ntry2');
  expect((await second.owner.read(`changes/${run}`)).changes.files).toMatchObject([{ added: 2 }]);
});

test('the page follows the branch, and offers no merge of one that is rejected, merged or gone', async () => {
  const { shop, serve, workTrees } = setUp(
    chain(1).replace('type:', 'review: true, type:'),
    `fs.appendFileSync('cart.js', 'three\\n'); console.log('Done');`,
  );
  const server = await serve();
  const run = await server.start();
  const { id, token } = await server.question(run);
  expect(await server.read(run)).toMatchObject({
    branchState: 'open',
    mergeCommand: expect.any(String),
  });
  await server.owner.act({ type: 'interaction.answer', id, token, decision: 'reject' });
  const reaches = (branchState: string) =>
    expect.poll(() => server.read(run)).toMatchObject({ branchState, mergeCommand: null });
  await reaches('rejected');
  expect(await server.read(run)).toMatchObject({ status: 'failed', rejected: true });
  const { workflows } = await server.owner.read('ambient');
  expect(workflows).toContainEqual(
    expect.objectContaining({ outcomes: [expect.objectContaining({ run, rejected: true })] }),
  );
  expect((await server.owner.read('projects/shop')).runs).toMatchObject([{ rejected: true }]);
  await expect.poll(workTrees).toBe(0);

  const paths = async (query = '') =>
    (await server.owner.read(`changes/${run}${query}`)).changes.files.map(
      (file: { path: string }) => file.path,
    );
  shop.git('switch', `cosmos/${run}`);
  shop.put('mine.js', 'mine');
  shop.git('add', '.');
  shop.git('commit', '-m', 'Mine');
  shop.git('switch', 'main');
  await expect.poll(paths).toEqual(['cart.js', 'mine.js']);
  expect(await paths('?step=0')).toEqual(['cart.js']);
  shop.git('merge', `cosmos/${run}`);
  await reaches('merged');
  shop.git('branch', '-d', `cosmos/${run}`);
  await reaches('gone');
  expect(await paths()).toContain('cart.js');
});

test('the scratch folder of a run with no project is named once the run ends, and can be discarded', async () => {
  const brain = exampleBrain();
  const server = await brain.serve();
  const run = await server.start();
  const [copy] = readdirSync(brain.at('../home/copies'));
  const folder = brain.at(`../home/copies/${copy}/scratch/${run}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/report.md`, 'Findings');
  await server.owner.act({ type: 'run.cancel', run });
  const kept = async () => (await server.read(run)).keptFolders;
  await expect.poll(kept).toMatchObject([{ holds: [{ path: 'report.md' }], bytes: 8 }]);
  const [record] = await kept();
  await server.owner.act({
    type: 'folder.discard',
    folder: record!.folder,
    revision: record!.revision,
  });
  await expect.poll(kept).toEqual([]);
  expect(existsSync(folder)).toBe(false);
});
