import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { gitIn } from '@/server/git/checkout';
import { readBranch } from '@/server/git/read-branch';
import { readChanges } from '@/server/git/read-changes';
import { requireRepository } from '@/server/git/repository';
import { inRepository, makeRepository } from '../repository';
import { setUp } from './work-tree-bench';

test('a folder that a run cannot branch from is refused with the cause', () => {
  const { shop, dir } = setUp();
  expect(requireRepository(shop.dir)).toBe(shop.dir);
  expect(() => requireRepository(`${dir}/none`)).toThrow('is not a folder');
  expect(() => requireRepository(dir)).toThrow('is not a git repository');
  expect(() => requireRepository(makeRepository(`${dir}/new`).dir)).toThrow('has no commit');
});

test('no hook, signer or monitor of the repository runs', async () => {
  const { shop, open, sweep, dir } = setUp();
  const script = `#!/bin/sh\ntouch '${dir}/ran'\n`;
  for (const hook of [
    'post-checkout',
    'pre-commit',
    'reference-transaction',
    'post-index-change',
    'tool',
  ])
    shop.put(`.git/hooks/${hook}`, script, 0o755);
  for (const key of ['core.fsmonitor', 'gpg.program'])
    shop.git('config', key, `${shop.dir}/.git/hooks/tool`);
  shop.git('config', 'commit.gpgsign', 'true');
  (await open()).put('a.txt', 'changed\n');
  await sweep();
  expect(existsSync(`${dir}/ran`)).toBe(false);
  expect(shop.git('log', '-1', '--format=%an', 'cosmos/run-1')).toBe('Cosmos');
  shop.git('branch', 'mine');
  expect(existsSync(`${dir}/ran`)).toBe(true);
});

test("a worker's commits are kept, on whichever branch it made them, and none is empty", async () => {
  const { shop, open } = setUp();
  const tree = await open('run of ../it');
  expect((await tree.commit('Nothing')).commit).toBe(tree.base);
  await gitIn(tree.folder).call(['switch', '--create', 'aside']);
  tree.put('a.txt', 'mine\n');
  await gitIn(tree.folder).call([
    '-c',
    'user.name=W',
    '-c',
    'user.email=w@example.org',
    'commit',
    '-am',
    'Own',
  ]);
  tree.put('b.txt', 'rest\n');
  await tree.commit('Rest');
  expect(shop.git('log', '--format=%s', tree.branch)).toBe('Rest\nOwn\nBegin');
  expect(shop.git('log', '--format=%s', 'aside')).toBe('Own\nBegin');
});

test('a deleted work tree is made again on its branch, and a stale lock stops nothing', async () => {
  const { shop, root, open, sweep } = setUp();
  const first = await open();
  first.put('a.txt', 'kept\n');
  await first.commit('First');
  rmSync(root, { recursive: true });
  const second = await open();
  second.put('c.txt', 'left behind\n');
  writeFileSync(path.join(second.gitDir, 'index.lock'), '');
  rmSync(path.join(second.folder, '.git'));
  await sweep();
  expect(shop.git('diff', '--name-only', 'main', second.branch)).toBe('a.txt\nc.txt');
  expect(readdirSync(root)).toEqual([]);
  expect(shop.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('work that cannot be committed stays where it is', async () => {
  const { shop, reports, open, sweep } = setUp();
  const tree = await open();
  tree.put('c.txt', 'precious\n');
  rmSync(shop.dir, { recursive: true });
  await sweep();
  await sweep();
  expect(reports).toEqual([expect.stringContaining('is kept')]);
  expect(existsSync(path.join(tree.folder, 'c.txt'))).toBe(true);
});

test('a diff names binary and huge files, and masks credentials without moving a line', async () => {
  const key = (middle: string) =>
    `-----BEGIN PRIVATE KEY-----\n${'aB3dE6gH9aB3dE6gH9\n'.repeat(9)}${middle}\n-----END PRIVATE KEY-----\n`;
  const { shop, open } = setUp({ 'conf.txt': `${key('AAAA')}old\n`, 'gone.txt': 'x\n' });
  const tree = await open();
  tree.put('conf.txt', `${key('BBBB')}new\n`);
  tree.put('é "1".png', '\0\x01');
  tree.put('huge.txt', 'line\n'.repeat(200_000));
  rmSync(path.join(tree.folder, 'gone.txt'));
  const { branch, base } = tree;
  const changes = await readChanges(shop.dir, {
    branch,
    base,
    commit: (await tree.commit('All')).commit,
  });
  expect(changes?.files).toMatchObject([
    { path: 'conf.txt', patch: '@@ -10,4 +10,4 @@\n (masked)\n (masked)\n (masked)\n-old\n+new' },
    { path: 'gone.txt', kind: 'deleted', removed: 1 },
    { path: 'huge.txt', kind: 'created', omitted: 'large', patch: '', added: 200_000 },
    { path: 'é "1".png', omitted: 'binary' },
  ]);
});

test("work done on an older branch is kept aside, and undoes nothing on the run's", async () => {
  const { shop, open } = setUp();
  shop.git('branch', 'older');
  writeFileSync(path.join(shop.dir, 'new.txt'), 'Since then\n');
  shop.git('add', '.');
  shop.git('-c', 'user.name=A', '-c', 'user.email=a@example.org', 'commit', '-m', 'Newer');
  const tree = await open();
  await gitIn(tree.folder).call(['switch', 'older']);
  expect((await tree.commit('Only looked')).commit).toBe(tree.base);

  await gitIn(tree.folder).call(['switch', 'older']);
  tree.put('a.txt', 'mine\n');
  const { aside } = await tree.commit('Elsewhere');
  expect(shop.git('show', `${aside}:a.txt`)).toBe('mine');
  expect((await tree.commit('Nothing')).commit).toBe(tree.base);
  expect(shop.git('log', '--format=%s', 'older')).toBe('Begin');
});

test('secrets stay out of every commit, also of those that the worker made', async () => {
  const { shop, open, sweep, kept } = setUp({ '.env.test': 'A=1\n' });
  const tree = await open();
  for (const name of ['.env', '.env.example', '.env.test', 'cart.js'])
    tree.put(name, `in ${name}\n`);
  tree.git('add', '.');
  tree.git('commit', '-m', 'Own');
  tree.put('tls/server.pem', 'key');
  const { leftOut, commit } = await tree.commit('Rest');
  expect(leftOut.map((file) => file.path).sort()).toEqual(['.env', 'tls/server.pem']);
  expect(shop.git('log', '--format=%an %s', '--name-only', `main..${tree.branch}`)).toBe(
    'Ada Own\n\n.env.example\n.env.test\ncart.js',
  );
  expect(
    (await readChanges(shop.dir, { branch: tree.branch, base: tree.base, commit }))?.files,
  ).toMatchObject([
    { path: '.env.example', patch: expect.stringContaining('+in .env.example') },
    { path: '.env.test', omitted: 'secret', patch: '' },
    { path: 'cart.js' },
  ]);
  await sweep();
  expect(await kept()).toEqual(['.env', 'tls/server.pem']);
});

test("links to the checkout are not committed, and neither a merge nor the removal harms the owner's folders", async () => {
  const { shop, root, open, sweep } = setUp({ '.gitignore': 'node_modules/\n', 'lib/a.js': 'a' });
  shop.put('node_modules/left-pad/index.js', 'mine');
  const tree = await open();
  rmSync(`${tree.folder}/lib`, { recursive: true });
  for (const name of ['node_modules', 'lib'])
    symlinkSync(`${shop.dir}/${name}`, `${tree.folder}/${name}`);
  symlinkSync('.gitignore', `${tree.folder}/.dockerignore`);
  expect((await tree.commit('Links')).leftOut).toEqual([
    { path: 'lib', reason: 'link' },
    { path: 'node_modules', reason: 'link' },
  ]);
  await sweep();
  expect(readdirSync(root)).toEqual([]);
  expect(shop.git('diff', '--name-only', 'main', tree.branch)).toBe('.dockerignore');
  shop.git('merge', tree.branch);
  expect(readFileSync(`${shop.dir}/node_modules/left-pad/index.js`, 'utf8')).toBe('mine');
  expect(readdirSync(`${shop.dir}/lib`)).toEqual(['a.js']);
});

test('what a tool makes again keeps no folder, and a kept one is used again on a retry', async () => {
  const { shop, root, open, sweep, kept } = setUp({ '.gitignore': 'node_modules\nreports\n' });
  (await open()).put('node_modules/a/index.js', 'made again');
  await sweep();
  expect(readdirSync(root)).toEqual([]);

  const first = await open();
  first.put('reports/audit.md', 'Findings');
  await sweep();
  expect(await kept()).toEqual(['reports/audit.md']);
  shop.git('switch', first.branch);
  shop.put('owner.txt', 'mine');
  shop.git('add', '.');
  shop.git('commit', '-m', 'Mine');
  shop.git('switch', 'main');
  first.put('by-hand.txt', 'in the kept folder');
  (await open()).put('reports/second.md', 'More');
  await sweep();
  expect(await kept()).toEqual(['reports/audit.md', 'reports/second.md']);
  expect(shop.git('diff', '--name-only', 'main', first.branch)).toBe('by-hand.txt\nowner.txt');
});

test("submodules are filled from the checkout's, and work in them is kept and never pointed to", async () => {
  const { shop, dir, root, open, sweep, kept } = setUp();
  const add = ['-c', 'protocol.file.allow=always', 'submodule', 'add'];
  const [deep, lib] = [
    makeRepository(`${dir}/deep`, { d: 'deep' }),
    makeRepository(`${dir}/lib`, { l: 'lib' }),
  ];
  lib.git(...add, deep.dir, 'deep');
  lib.git('commit', '-m', 'Deep');
  shop.git(...add, lib.dir, 'vendor/lib');
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '--init', '--recursive');
  shop.git('commit', '-m', 'Lib');
  for (const gone of [deep, lib]) rmSync(gone.dir, { recursive: true });
  const config = readFileSync(`${shop.dir}/.git/config`, 'utf8');
  expect(readFileSync(`${(await open()).folder}/vendor/lib/deep/d`, 'utf8')).toBe('deep');
  await sweep();
  expect(readdirSync(root)).toEqual([]);

  const tree = await open();
  const inner = inRepository(`${tree.folder}/vendor/lib`);
  inner.put('l', 'committed');
  inner.git('commit', '-am', 'Own');
  inner.put('deep/d', 'edited');
  expect(await tree.commit('All')).toMatchObject({
    commit: tree.base,
    leftOut: [{ path: 'vendor/lib', reason: 'submodule' }],
  });
  await sweep();
  expect(await kept()).toEqual(['vendor/lib', 'vendor/lib/deep/d']);
  expect(readFileSync(`${shop.dir}/.git/config`, 'utf8')).toBe(config);
  expect(shop.git('status', '--short')).toBe('');
});

test.for(['--sparse-index', '--no-sparse-index'])(
  'a sparse checkout (%s) takes files from outside its cone, and loses none',
  async (index) => {
    const { shop, root, open, sweep } = setUp({
      'web/a': 'a',
      'api/b': 'b',
      'api/c': 'c',
      'docs/d': 'd',
    });
    shop.git('sparse-checkout', 'set', index, 'web');
    const tree = await open();
    for (const name of ['web/a', 'api/b', 'new/e']) tree.put(name, 'changed');
    symlinkSync(shop.dir, `${tree.folder}/out`);
    await tree.commit('All');
    await sweep();
    expect(shop.git('diff', '--name-status', 'main', tree.branch)).toBe(
      'M\tapi/b\nA\tnew/e\nM\tweb/a',
    );
    expect(readdirSync(root)).toEqual([]);
  },
);

test.skipIf(!which.sync('git-crypt', { nothrow: true }))(
  'an unlocked git-crypt repository is readable, and its commits stay encrypted',
  async () => {
    const { shop, root, open, sweep } = setUp();
    execFileSync('git-crypt', ['init'], { cwd: shop.dir, stdio: 'pipe' });
    shop.put('.gitattributes', 'vault.txt filter=git-crypt diff=git-crypt\n');
    shop.put('vault.txt', 'plain');
    shop.git('add', '.');
    shop.git('commit', '-m', 'Vault');
    const tree = await open();
    expect(readFileSync(`${tree.folder}/vault.txt`, 'utf8')).toBe('plain');
    tree.put('vault.txt', 'plainer');
    await sweep();
    expect(readdirSync(root)).toEqual([]);
    expect(shop.git('cat-file', 'blob', `${tree.branch}:vault.txt`)).toContain('GITCRYPT');
    expect(shop.git('cat-file', '--filters', `${tree.branch}:vault.txt`)).toBe('plainer');
  },
);

test.for<[string, (shop: ReturnType<typeof inRepository>, at: string) => unknown]>([
  ['a bare repository', (shop, at) => shop.git('clone', '--bare', '.', at)],
  ['a shallow clone', (shop, at) => shop.git('clone', '--depth=1', `file://${shop.dir}`, at)],
  ['a linked work tree', (shop, at) => shop.git('worktree', 'add', '--detach', at)],
  [
    'a repository with a branch named cosmos',
    (shop, at) => [shop.git('clone', '.', at), inRepository(at).git('branch', 'cosmos')],
  ],
])('a run works in %s', async ([, make]) => {
  const { shop, dir, root, open, sweep } = setUp();
  const other = inRepository(`${dir}/other`);
  make(shop, other.dir);
  const tree = await open('run-1', other.dir);
  tree.put('a.txt', 'changed');
  await sweep();
  expect(other.git('show', `${tree.branch}:a.txt`)).toBe('changed');
  expect((await readBranch(other.dir, tree.branch, tree.base))?.state).toBe('open');
  expect(readdirSync(root)).toEqual([]);
});

test('a diff has renames and modes, and a branch is known to be empty, squashed, merged or gone', async () => {
  const { shop, open, sweep } = setUp();
  const tree = await open();
  const { branch, base } = tree;
  const state = async () => (await readBranch(shop.dir, branch, base))?.state;
  expect(await state()).toBe('empty');
  tree.git('mv', 'a.txt', 'c.txt');
  chmodSync(`${tree.folder}/b.txt`, 0o755);
  tree.put('d.txt', 'new\n');
  const { commit } = await tree.commit('All');
  await sweep();
  expect((await readChanges(shop.dir, { branch, base, commit }))?.files).toMatchObject([
    { path: 'b.txt', mode: { before: '100644', after: '100755' } },
    { path: 'c.txt', renamedFrom: 'a.txt', added: 0, mode: undefined },
    { path: 'd.txt', kind: 'created', added: 1 },
  ]);
  shop.git('switch', branch);
  expect(await state()).toBe('open');
  shop.git('switch', 'main');
  shop.git('merge', '--squash', branch);
  shop.git('commit', '-m', 'Squashed');
  expect(await state()).toBe('merged');
  shop.put('d.txt', 'later\n');
  shop.git('commit', '-am', 'Later');
  expect(await state()).toBe('merged');
  shop.git('reset', '--hard', branch);
  expect(await state()).toBe('merged');
  shop.git('branch', '-D', branch);
  expect(await state()).toBeUndefined();
});

test('a locked git-crypt repository gets no file in the clear that it would encrypt', async () => {
  const { shop, open, sweep, kept } = setUp({ '.gitattributes': 'vault/** filter=git-crypt\n' });
  const tree = await open();
  for (const name of ['vault/pin.txt', 'cart.js']) tree.put(name, 'plain');
  await sweep();
  expect(shop.git('diff', '--name-only', 'main', tree.branch)).toBe('cart.js');
  expect(await kept()).toEqual(['vault/pin.txt']);
});
