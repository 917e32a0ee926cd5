import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { addWorkflow, bash, returns, serveRuns } from '../runs';
import type { Trial } from '../trial';

/** Spent turns, spent budgets, a lost conversation, no login and a denied edit: none is a success. */
export default async function workerLimits(trial: Trial) {
  addWorkflow(trial, 'plain');
  addWorkflow(trial, 'turns', { turns: 1 });
  addWorkflow(trial, 'step-budget', { budget: 0.001 });
  addWorkflow(trial, 'run-budget', {}, { budget: 0.001 });
  let cosmos = await serveRuns(trial, '--executor', 'claude-code');
  async function fails(workflow: string, cause: RegExp) {
    assert.match(
      (await cosmos.reaches(await cosmos.start(workflow), 'failed')).reason ?? '',
      cause,
    );
  }
  async function restart(executor: string) {
    cosmos.server.kill('SIGKILL');
    cosmos = await serveRuns(trial, '--executor', executor);
  }

  trial.model.moves = Array.from({ length: 9 }, () => bash('ls'));
  await fails('turns', /used up its turns/);
  await fails('step-budget', /spent its budget/);

  const run = await cosmos.start('run-budget');
  const { id, token, title } = await cosmos.question(run);
  assert.match(title, /budget is spent/);
  rmSync(`${trial.env.CLAUDE_CONFIG_DIR}/projects`, { recursive: true });
  trial.model.moves = [returns({})];
  const answers = { budget: 5 };
  await cosmos.act({ type: 'interaction.answer', id, token, decision: 'approve', answers });
  assert.match(JSON.stringify(await cosmos.reaches(run, 'succeeded')), /conversation is gone/);

  await restart('claude -p --permission-mode default');
  const input = { file_path: `${trial.project}/basket.txt`, content: 'Pears' };
  trial.model.moves = [{ tool: 'Write', input }, 'I was not allowed to.'];
  const edit = await cosmos.start('plain');
  assert.equal((await cosmos.answer(edit, 'reject')).tool, 'Write');
  assert.match((await cosmos.reaches(edit, 'failed')).reason ?? '', /denied permission for: Write/);

  delete trial.env.ANTHROPIC_API_KEY;
  await restart('claude-code');
  await fails('plain', /not logged in/);
}
