import { mkdirSync, realpathSync } from 'node:fs';
import { expect } from 'vitest';
import { copyFolder } from '@/server/engine/copy-folder';
import { inRepository } from '../repository';
import { mark, principals } from './markers';
import { branch, repositoryOf } from './planted-work';

const path = 'workspace/backlog/shop/SH-7.md';
const ran = (what: string, passed: boolean, marker = mark.repository) => ({
  command: marker(`${what} command`),
  output: marker(`${what} output`),
  passed,
  timedOut: false,
  seconds: 1,
});

/** Jobs at each stage, in an engine whose project has its repository. Gives what to ask of them. */
export async function plantJobs(engine, brain) {
  const { git, put } = inRepository(repositoryOf(brain));
  const [base, commit] = ['main', branch.branch].map((name) => git('rev-parse', name));
  put('package.json', '{ "scripts": { "test": "true" } }');
  put('.env.local', 'A=1');
  brain.put(
    path,
    `### [SH-7] ${mark.public('given to-do')}\n\n- [ ] ${mark.public('criterion')}\n`,
  );
  brain.put(
    'agents/aloof.md',
    '---\nbrain:\n  scope: project\n  ipc:\n    receives_from: [human]\n---\n',
  );
  mkdirSync(`${copyFolder(brain.home, realpathSync(brain.dir))}/work-trees/planted`, {
    recursive: true,
  });
  await engine.engine.rescan();
  const actAs = (session) => async (type: string, fields: object) => {
    const result = await session.act({ type, ...fields });
    expect(result, type).toMatchObject({ ok: true });
    return result;
  };
  const [owner, runner] = [engine.owner, await engine.as(principals.runner)].map(actAs);
  const rules = {
    copy: [mark.repository('copied pattern')],
    setup: mark.repository('set-up'),
    check: mark.repository('check'),
    allow: [mark.repository('allowed command')],
    landOn: 'main',
  };
  await owner('settings.set', { project: { name: 'shop', ...rules } });
  for (const name of ['stall', 'unconfirmed'])
    await owner('settings.set', { project: { name, folder: repositoryOf(brain) } });

  const nightly = (project: string) =>
    `project: ${project}\nschedule: "0 3 * * *"\nchain:\n  - { step: 1, agents: [debug] }\n`;
  brain.put('workflows/nightly.yml', nightly('shop'));
  brain.put('workflows/astray.yml', nightly('[inner, nowhere]'));
  await engine.engine.rescan();
  await owner('ambient.switch', { kind: 'schedule', id: 'nightly', on: true });

  await owner('project.test', { project: 'shop' });
  await owner('project.test', { project: 'stall', ...rules });
  const [{ test }] = (await engine.owner.read('settings')).projects;
  const result = {
    copied: [mark.session('copied file')],
    setup: ran('tried set-up', true, mark.session),
    check: ran('tried check', true, mark.session),
    error: mark.session('error of a test'),
  };
  const tested = { project: 'shop', askedAt: test.askedAt, result };
  await runner('project.tested', tested);

  const agenda = await engine.as(principals.runner);
  const choreOf = async (run: string) =>
    (await agenda.read('repository-agenda')).chores.find((chore) => chore.run === run);
  async function report(run: string, outcome: object) {
    const { seq, kind } = await choreOf(run);
    await runner('run.report', { run, seq, kind, outcome });
  }
  async function begun(what: object) {
    const { run } = await owner('run.start', { project: 'shop', ...what });
    const { task } = await runner('task.claim', { task: `${run}:t1` });
    const held = { task: task.id, token: task.token };
    await runner('task.branch', { ...held, ...branch, base, from: 'main' });
    await runner('task.spend', { ...held, costUsd: 0.25 });
    return { run, held };
  }
  async function reviewed(what: object = { task: 'Tidy up' }) {
    const { run, held } = await begun(what);
    const said = { text: mark.repository('account'), evidence: [mark.repository('evidence')] };
    await runner('task.signal', { ...held, signal: 'RETURN', payload: { result: said } });
    const witness = {
      ...ran('witness', false),
      tests: [mark.repository('test file')],
      cause: 'other',
    };
    await report(run, { check: { ...ran('check', true), commit, failsOnBase: true, witness } });
    return run;
  }
  async function landed(elsewhere?: boolean) {
    const run = await reviewed();
    await owner('run.land', { run, commit, force: true });
    const check = { ...ran('check', true), commit: base, merged: true };
    await report(run, { check, landed: { branch: 'main', commit: base, elsewhere } });
    return run;
  }

  const open = await reviewed({ todo: { path, line: 1 }, agent: 'debug', model: 'small' });
  const pushed = await reviewed();
  await owner('run.push', { run: pushed, commit });
  await report(pushed, { pushed: { remote: 'origin', commit, url: 'https://forge.example/1' } });
  const hindered = await reviewed();
  await owner('run.land', { run: hindered, commit });
  const obstacle = {
    kind: 'conflict',
    files: [mark.repository('conflict')],
    detail: mark.repository('git'),
  };
  await report(hindered, { obstacle });
  const [kept, reverted, merged] = [await landed(), await landed(), await landed(true)];
  await owner('run.revert', { run: reverted });
  await report(reverted, { reverted: commit });
  const landing = await reviewed();
  await owner('run.land', {
    run: landing,
    commit,
    force: true,
    message: mark.repository('message'),
  });
  const turnedDown = await reviewed();
  const [{ id, token }] = (await engine.owner.read(`runs/${turnedDown}`)).interactions;
  await owner('interaction.answer', { id, token, decision: 'reject' });
  const asking = await begun({ task: 'Build it' });
  const command = mark.session('command asked for');
  const permission = { tool: 'Bash', target: command, detail: command, command, fingerprint: 'b' };
  await runner('task.ask', { ...asking.held, permission });

  const runs = [open, pushed, hindered, kept, reverted, merged, landing, asking.run];
  const { seq, kind } = await choreOf(landing);
  return {
    inReview: open,
    uris: [
      ...runs.flatMap((run) => [
        { name: 'runs/{id}', asked: `runs/${run}?limit=200` },
        { name: 'changes/{id}', asked: `changes/${run}` },
      ]),
      { name: 'changes/{id}', asked: `changes/${open}?path=moved.sh` },
      ...['debug', 'aloof'].map((id) => ({ name: 'agent-jobs/{id}', asked: `agent-jobs/${id}` })),
      { name: 'projects/{id}', asked: 'projects/shop' },
      { name: 'new-job', asked: `new-job?path=${path}&line=1` },
    ],
    actions: [
      ...runs.flatMap((run) => [
        ...['run.check', 'run.revert', 'run.again'].map((type) => ({ type, run })),
        ...['run.land', 'run.push'].map((type) => ({ type, run, commit })),
        { type: 'run.intervene', run, note: 'Go on' },
      ]),
      { type: 'run.start', todo: { path, line: 1 } },
      { type: 'run.report', run: landing, seq, kind, outcome: {} },
      { type: 'project.test', project: 'shop' },
      { type: 'project.tested', ...tested },
    ],
  };
}
