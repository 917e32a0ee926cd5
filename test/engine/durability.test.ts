import { execFileSync, spawnSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { buildSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { makeBrain, openBrain, startEngine, wrapClient } from '../brain';
import { cliPath } from '../cli';

const ownFiles = (brain) =>
  Object.fromEntries(
    Object.entries(brain.snapshot()).filter(([path]) => !path.startsWith('.cosmos')),
  );

async function renameRequest() {
  const reference = await openBrain();
  const before = ownFiles(reference);
  const { revision } = await reference.owner.read('sessions/work');
  const request = { action: { type: 'session.rename', session: 'work', to: 'build', revision } };
  await reference.owner.write(request);
  return { request, before, after: ownFiles(reference) };
}

it('shows all of a write or none after kill -9 at any step', async () => {
  const { request, before, after } = await renameRequest();
  const program = 'node_modules/.cache/crashing-engine.mjs';
  buildSync({
    entryPoints: ['test/crashing-engine.ts'],
    outfile: program,
    bundle: true,
    format: 'esm',
    packages: 'external',
  });
  const outcomes = [];
  for (let step = 1, killed = true; killed; step++) {
    const brain = makeBrain();
    const run = spawnSync(process.execPath, [
      program,
      brain.dir,
      String(step),
      JSON.stringify(request),
    ]);
    killed = run.signal === 'SIGKILL';
    if (!killed) expect(run.status, String(run.stderr)).toBe(0);
    const { owner } = await startEngine(brain);
    const recorded = (await owner.read('history')).changes.length;
    expect(ownFiles(brain), `step ${step}`).toEqual(recorded ? after : before);
    outcomes.push(recorded);
  }
  expect(outcomes.join('')).toMatch(/^0{3,}1{5,}$/);
});

it('takes a write back when the disk fills up, and says so', async () => {
  const { request, before } = await renameRequest();
  for (const fatalStep of [1, 2, 3, 4, 5, 6]) {
    let steps = 0;
    const afterWriteStep = () => {
      if (++steps === fatalStep)
        throw Object.assign(new Error('/private/path'), { code: 'ENOSPC' });
    };
    const brain = await openBrain({}, { afterWriteStep });
    expect((await brain.owner.write(request)).message).toContain(
      'the disk is full. Nothing was changed',
    );
    expect(ownFiles(brain)).toEqual(before);
    expect(await brain.owner.write(request)).toMatchObject({ ok: true });
    expect((await brain.owner.read('history')).changes).toHaveLength(1);
  }
});

it('loses nothing when two engines in two processes write at once', async () => {
  const brain = await openBrain({ 'wiki/log.md': '' });
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [cliPath, 'mcp', brain.dir],
      env: { COSMOS_HOME: brain.home },
    }),
  );
  onTestFinished(() => client.close());
  async function addLines(session, name) {
    for (let added = 0; added < 20;) {
      const { content, revision } = await session.read('files/wiki/log.md');
      const result = await session.write({
        path: 'wiki/log.md',
        revision,
        content: `${content}${name} ${added}\n`,
      });
      if (result.ok) added++;
      else expect(result.code).toBe('conflict');
    }
  }
  await Promise.all([addLines(brain.owner, 'one'), addLines(wrapClient(client), 'two')]);
  expect(new Set(brain.text('wiki/log.md').trim().split('\n')).size).toBe(40);
  await expect.poll(async () => (await brain.owner.read('history')).page.total).toBe(40);
});

it("keeps its history in a sound repository of its own, and leaves the user's alone", async () => {
  const brain = await openBrain();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], {
      cwd: brain.dir,
      stdio: 'pipe',
    }).toString();
  git('init');
  git('add', '.');
  git('commit', '-m', 'start');
  brain.put('focus.md', 'staged');
  git('add', 'focus.md');
  const state = () => [git('rev-parse', 'HEAD'), brain.bytes('.git/index')];
  const before = state();
  const { change } = await brain.owner.write({ path: 'wiki/guide.md', content: 'New\n' });
  expect(state()).toEqual(before);
  expect(git('status', '--short')).toBe('M  focus.md\n M wiki/guide.md\n');

  const history = (...args) => git('--git-dir=.cosmos/history.git', ...args);
  history('fsck', '--strict');
  history('gc');
  expect(await brain.owner.act({ type: 'history.undo', change })).toMatchObject({ ok: true });
  expect(history('show', 'main~1:after/wiki/guide.md')).toBe('New\n');
});
