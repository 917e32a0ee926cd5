import { expect } from 'vitest';
import { makeRepository } from '../repository';
import { mark, principals } from './markers';

export const branch = { branch: 'cosmos/planted', base: 'a'.repeat(40) };

export const output = {
  text: mark.session('step output'),
  tools: [{ name: mark.session('step tool'), target: mark.session('step tool target') }],
  toolCount: 1,
  costUsd: 0.5,
  session: mark.session('step session'),
};

/** Three runs with a branch: one under review, one that waits, and one at work, whose task this returns. */
export async function plantBranches({ owner, runner }) {
  async function take() {
    const { run } = await owner.act('run.start', { workflow: 'open', project: 'shop' });
    const { task } = await runner.act('task.claim', { task: `${run}:t1` });
    const held = { task: task.id, token: task.token };
    await runner.act('task.branch', { ...held, ...branch });
    return held;
  }
  const file = { kind: 'created', added: 1, removed: 0 };
  const files = [
    { ...file, path: mark.session('changed path'), patch: `+${mark.session('changed line')}` },
    { ...file, path: '.env', patch: `+${mark.secret('changed secret')}` },
  ];
  const payload = {
    result: { summary: mark.repository('result') },
    changes: { ...branch, commit: 'b'.repeat(40), files, fileCount: 2 },
  };
  await runner.act('task.signal', { ...(await take()), signal: 'RETURN', payload });
  await runner.act('task.release', await take());
  return take();
}

/** What only a running server holds: the project's folder, and the output of the step at work. */
export async function plantWork(engine, brain, held) {
  const { dir, git } = makeRepository(brain.at(`../${mark.repository('folder')}`), {
    'a.txt': 'a',
  });
  git('commit', '--allow-empty', '--message', mark.session('message of a project’s commit'));
  const runner = await engine.as(principals.runner);
  expect([
    await engine.owner.act({ type: 'settings.set', project: { name: 'shop', folder: dir } }),
    await runner.act({ type: 'task.show', ...held, output }),
  ]).toMatchObject([{ ok: true }, { ok: true }]);
  await engine.engine.rescan();
}
