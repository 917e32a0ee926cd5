import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { WorkTrees } from '@/server/ambient/place/work-trees';
import { commitWork } from '@/server/git/commit-work';
import { git } from '@/server/git/git';
import { readChanges } from '@/server/git/read-changes';
import { requireRepository } from '@/server/git/repository';
import { makeScratch } from '../cli';
import { bareGit, makeRepository } from '../repository';

afterEach(() => void vi.unstubAllEnvs());

function setUp(files: Record<string, string> = { 'a.txt': 'one\n', 'b.txt': 'two\n' }) {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  for (const [name, value] of Object.entries(bareGit)) vi.stubEnv(name, value);
  const shop = makeRepository(path.join(scratch.dir, 'shop'), files);
  const root = path.join(scratch.dir, 'trees');
  const reports: string[] = [];
  const trees = new WorkTrees(root, (message) => reports.push(message));
  const open = (run = 'run-1') =>
    trees.use({ run, repository: shop.dir, base: null }, async (tree) => ({
      ...tree,
      put: (name: string, text: string) => writeFileSync(path.join(tree.folder, name), text),
    }));
  async function sweep() {
    await trees.idle();
    for (const name of trees.leftOver([])) trees.remove(name);
    await trees.idle();
  }
  return { shop, root, reports, open, sweep, dir: scratch.dir };
}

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
  expect(await commitWork(tree, 'Nothing')).toBe(tree.base);
  await git(tree.folder, ['switch', '--create', 'aside']);
  tree.put('a.txt', 'mine\n');
  await git(tree.folder, [
    '-c',
    'user.name=W',
    '-c',
    'user.email=w@example.org',
    'commit',
    '-am',
    'Own',
  ]);
  tree.put('b.txt', 'rest\n');
  await commitWork(tree, 'Rest');
  expect(shop.git('log', '--format=%s', tree.branch)).toBe('Rest\nOwn\nBegin');
  expect(shop.git('log', '--format=%s', 'aside')).toBe('Own\nBegin');
});

test('a deleted work tree is made again on its branch, and a stale lock stops nothing', async () => {
  const { shop, root, open, sweep } = setUp();
  const first = await open();
  first.put('a.txt', 'kept\n');
  await commitWork(first, 'First');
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
  const { files } = await readChanges(shop.dir, {
    branch,
    base,
    commit: await commitWork(tree, 'All'),
  });
  expect(files).toMatchObject([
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
  await git(tree.folder, ['switch', 'older']);
  expect(await commitWork(tree, 'Only looked')).toBe(tree.base);

  await git(tree.folder, ['switch', 'older']);
  tree.put('a.txt', 'mine\n');
  await expect(commitWork(tree, 'Elsewhere')).rejects.toThrow('is kept on');
  const aside = shop.git('branch', '--list', '*-aside-*', '--format=%(refname:short)');
  expect(shop.git('show', `${aside}:a.txt`)).toBe('mine');
  expect(await commitWork(tree, 'Nothing')).toBe(tree.base);
  expect(shop.git('log', '--format=%s', 'older')).toBe('Begin');
});
