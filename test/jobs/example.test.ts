import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { wrapClient } from '../brain';
import { connectMcp, makeScratch, runCli, serveCli } from '../cli';
import { bareGit, inRepository } from '../repository';

const FIX = {
  'src/split.js': `export function split(cents, people) {
    if (people < 1) throw new RangeError('Name at least one person.');
    return Array.from({ length: people }, (_, at) => Math.floor(cents / people) + Number(at < cents % people));
  }`,
  'test/cents.test.js': `import assert from 'node:assert';
    import { split } from '../src/split.js';
    assert.deepEqual(split(1000, 3), [334, 333, 333]);`,
};

function newcomer() {
  const { dir: home, remove } = makeScratch();
  onTestFinished(remove);
  const at = (name: string) => path.join(home, name);
  async function serve(args: string[] = [], env = {}) {
    const server = await serveCli(args, { home, env: { ...bareGit, ...env } });
    onTestFinished(async () => void (await server.stop()));
    const key = new URL(server.links.owner).searchParams.get('token') ?? '';
    const client = await connectMcp({ url: server.mcp.url, key });
    onTestFinished(() => client.close());
    const owner = wrapClient(client);
    const hasRepository = async () =>
      (await owner.read('ambient')).projects.find(({ name }) => name === 'fairshare').hasRepository;
    return { ...server, owner, hasRepository };
  }
  return { home, at, serve };
}

test("the example's first to-do lands proven, and stays landed after a restart", async () => {
  const { home, at, serve } = newcomer();
  writeFileSync(
    at('worker.cjs'),
    `for (const file of Object.entries(${JSON.stringify(FIX)})) require('fs').writeFileSync(...file);
    console.log('Done.');`,
  );
  const { owner, stop } = await serve(['--executor', `node "${at('worker.cjs')}"`]);
  expect(await owner.read('first-steps')).toMatchObject({
    job: false,
    landed: false,
    jobToLand: null,
    jobProject: 'fairshare',
  });
  expect(await owner.read('new-job?path=todo/fairshare.md&line=3')).toMatchObject({
    suggested: 'debug',
    setup: { hasRepository: true, hasRules: false },
  });
  expect(JSON.stringify(await owner.read('settings'))).toMatch(
    /"suggested":{[^}]*"check":"npm test"/,
  );

  // What `npm test` runs there. The tests' PATH has no npm.
  const { scripts } = JSON.parse(readFileSync(at('example-project/package.json'), 'utf8'));
  await owner.act({ type: 'settings.set', project: { name: 'fairshare', check: scripts.test } });
  const todo = { path: 'todo/fairshare.md', line: 3 };
  const { run } = await owner.act({ type: 'run.start', todo, agent: 'debug' });
  const read = () => owner.read(`runs/${run}`);
  await expect
    .poll(read, { timeout: 40_000 })
    .toMatchObject({ steps: [{ status: 'review' }], witness: 'proven', landing: { busy: null } });
  expect(await owner.read('first-steps')).toMatchObject({ landed: false, jobToLand: run });
  await owner.act({ type: 'run.land', run, commit: (await read()).commit });
  await expect.poll(read).toMatchObject({ landed: { branch: 'main' }, landing: { busy: null } });
  expect(await owner.read('first-steps')).toMatchObject({ job: true, landed: true, rule: false });
  await stop();

  expect(await (await serve()).hasRepository()).toBe(true);
  expect(inRepository(at('example-project')).git('rev-list', '--count', 'main')).toBe('2');
  expect(readFileSync(at('example-project/src/split.js'), 'utf8')).toBe(FIX['src/split.js']);
  expect(readFileSync(at('example/todo/fairshare.md'), 'utf8')).toContain(
    '[x] Fix the bug that loses',
  );
  expect(await runCli(['doctor', at('example')], { home })).toMatchObject({ code: 0 });
});

test("the first rule is the person's own, whatever becomes of the example's", async () => {
  const { owner } = await newcomer().serve();
  const hasRule = async () => (await owner.read('first-steps')).rule;
  expect(await hasRule()).toBe(false);
  expect(await owner.act({ type: 'rule.remove', id: 'example1' })).toMatchObject({ ok: true });
  const { rule } = await owner.act({ type: 'rule.create', text: 'Write short commit subjects.' });
  expect(await hasRule()).toBe(true);
  await owner.act({ type: 'rule.remove', id: rule });
  expect(await hasRule()).toBe(false);
});

test('a repository that the host took out stays out, and a deleted one is made anew', async () => {
  const { at, serve } = newcomer();
  const first = await serve();
  await first.owner.act({ type: 'settings.set', project: { name: 'fairshare', folder: null } });
  await first.stop();
  const second = await serve();
  expect(await second.hasRepository()).toBe(false);
  await second.stop();
  rmSync(at('example-project'), { recursive: true });
  expect(await (await serve()).hasRepository()).toBe(true);
});

test('the example opens when git fails, and gets its repository once git works', async () => {
  const { home, at, serve } = newcomer();
  writeFileSync(at('git'), '#!/bin/sh\necho "git: not found" >&2; exit 127\n', { mode: 0o755 });
  const without = await serve([], { PATH: home });
  expect(await without.hasRepository()).toBe(false);
  expect((await without.stop()).stderr).toContain('has no repository: git: not found');
  expect(readdirSync(home).filter((name) => name.startsWith('example-project'))).toEqual([]);
  expect(await (await serve()).hasRepository()).toBe(true);
  expect(existsSync(at('example-project/.git'))).toBe(true);
});
