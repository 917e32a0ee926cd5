import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bareGit } from '../repository';
import { holdableStages } from '../stand-ins/stages';
import type { Move } from '../stand-ins/stand-in-claude';
import { bash, done, withClaude } from '../workflows/with-claude';
import { BRAIN_FILES, makeNodeShop, OFFLINE_NPM, workersMoves } from './node-shop';
import { ownerOverMcp, threeTodos } from './three-todos';

async function shopWithClaude(script: Record<string, Move[]>) {
  const { brain, claude, env, serve } = withClaude(script);
  for (const [file, text] of Object.entries(BRAIN_FILES)) {
    mkdirSync(path.dirname(brain.at(file)), { recursive: true });
    writeFileSync(brain.at(file), text);
  }
  const stages = holdableStages(claude.env.PATH, brain.at('../stages'));
  Object.assign(env, bareGit, OFFLINE_NPM, { CI: '', npm_config_script_shell: '/bin/sh' });
  const shop = makeNodeShop(brain.at('../shop'), env);
  const project = ['--project', `shop=${shop.dir}`];
  const cosmos = { server: await serve('claude-code', ...project) };
  onTestFinished(stages.releaseAll);
  const owner = ownerOverMcp((action) => cosmos.server.owner.act(action));
  async function crash(meanwhile: () => unknown, executor = 'claude-code') {
    await cosmos.server.stop('SIGKILL');
    await meanwhile();
    cosmos.server = await serve(executor, ...project);
  }
  async function runs() {
    const { server } = cosmos;
    const jobs = (await server.owner.read('ambient')).runs.filter(({ id }) => /^job-/.test(id));
    return Promise.all(jobs.map(({ id }) => server.read(id)));
  }
  return { brain: brain.dir, shop, stages, owner, runs, crash, claude, cosmos };
}

test('three to-dos land once each, though Cosmos is killed at every stage', async () => {
  const setting = await shopWithClaude(workersMoves());
  await threeTodos(setting);
  expect(new Set(setting.claude.calls().map(({ session }) => session)).size).toBe(3);
}, 240_000);

test('an allowed command runs unasked but not as part of another, and a follow-up resumes', async () => {
  const [allowed, longer] = ['npm test', 'npm test && echo ran > ran.txt'];
  const { owner, claude, cosmos, shop } = await shopWithClaude({
    '': [bash(allowed), bash(longer), done, done],
  });
  const { server } = cosmos;
  await owner.confirmRules();
  const { run } = await server.owner.act({ type: 'run.start', project: 'shop', task: 'Try it' });
  expect(await server.question(run)).toMatchObject({ kind: 'authorization', text: longer });
  expect((await server.read(run)).interactions).toHaveLength(1);
  const [first] = claude.calls();
  expect(first.prompt).toMatch(/set up already, by npm ci.*need no permission[^"]*"npm test/);
  const transcript = `${first.cwd.replace(/\W/g, '-')}/${first.session}.jsonl`;
  expect(readFileSync(path.join(claude.transcripts, transcript), 'utf8')).toContain('Exit code 0');
  await server.decide(run, 'approve');
  await expect.poll(() => server.read(run)).toMatchObject({ job: { state: 'review' } });
  await owner.land(await server.read(run));
  await expect.poll(() => server.read(run)).toMatchObject({ job: { state: 'landed' } });
  expect(shop.git('show', 'main:ran.txt')).toBe('ran');

  await server.owner.act({ type: 'run.intervene', run, note: 'Say what you ran.' });
  await expect.poll(() => claude.heard().at(-1)).toContain('Say what you ran.');
  expect(claude.calls()).toMatchObject([
    { args: expect.arrayContaining(['--session-id']) },
    { args: expect.arrayContaining(['--resume']), session: first.session, cwd: first.cwd },
  ]);
});

test('a set-up that a kill cut short leaves no work tree, though no job follows', async () => {
  const { owner, cosmos, shop, stages, crash } = await shopWithClaude({});
  await owner.confirmRules();
  stages.hold('setup');
  const { run } = await cosmos.server.owner.act({ type: 'run.start', project: 'shop', task: 'Go' });
  await expect.poll(() => stages.waitingAt('setup')).toHaveLength(1);
  expect(shop.git('worktree', 'list')).toContain('prepared');
  await crash(() => {}, '');
  await cosmos.server.owner.act({ type: 'run.cancel', run });
  await expect.poll(() => shop.git('worktree', 'list').split('\n')).toHaveLength(1);
});
