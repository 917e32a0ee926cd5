import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { addWorkflow, bash, returns, serveRuns } from '../runs';
import { until, type Trial } from '../trial';

/** One conversation through permissions, kill -9, a denial and a review. */
export default async function worker(trial: Trial) {
  const config = trial.env.CLAUDE_CONFIG_DIR;
  // The user's own default must not apply, and their Cosmos hooks must not ask a second time.
  const settings = { permissions: { defaultMode: 'bypassPermissions' } };
  writeFileSync(`${config}/settings.json`, JSON.stringify(settings));
  addWorkflow(trial, 'mend', { review: true });
  const flags = ['--executor', 'claude-code', '--transcripts', `${config}/projects`];
  let cosmos = await serveRuns(trial, ...flags);
  await cosmos.act({ type: 'settings.set', answerPermissions: true });

  const log = `${trial.root}/log`;
  const note = (word: string) => bash(`echo ${word} >> ${log}`);
  trial.model.moves = [
    { tool: 'mcp__brain__brain_focus', input: {} },
    { tool: 'Write', input: { file_path: 'basket.txt', content: 'Pears' } },
    ...['a', 'b'].map(note),
  ];
  const run = await cosmos.start('mend');
  assert.equal((await cosmos.question(run)).text, `echo a >> ${log}`);
  assert.ok(!existsSync(log));
  assert.doesNotMatch(trial.model.heard.at(-1) ?? '', /"is_error":true/);
  assert.deepEqual((await cosmos.owner.read('live')).requests, []);
  await cosmos.answer(run, 'modify');
  const unanswered = await cosmos.question(run);
  cosmos.server.kill('SIGKILL');

  trial.model.moves = [...['b', 'a', 'c'].map(note), returns({ summary: 'All is well.' })];
  cosmos = await serveRuns(trial, ...flags);
  await until('a new question', async () => (await cosmos.question(run)).id !== unanswered.id);
  assert.match(trial.model.heard.at(-1) ?? '', /Pears/);
  assert.equal((await cosmos.answer(run, 'approve')).text, unanswered.text);
  await cosmos.answer(run, 'reject', 'Not the third');
  assert.match((await cosmos.question(run)).text, /denied permission for: Bash echo c/);
  assert.match(trial.model.heard.at(-1) ?? '', /Not the third/);

  trial.model.moves = [returns({ summary: 'Done without it.' }), returns({ summary: 'Plums.' })];
  await cosmos.answer(run, 'modify', 'Leave it out');
  assert.equal((await cosmos.answer(run, 'modify', 'Add plums')).kind, 'review');
  await cosmos.answer(run, 'approve');
  const { usage } = await cosmos.reaches(run, 'succeeded');
  assert.match(trial.model.heard.at(-1) ?? '', /Pears.*Leave it out.*Add plums/);
  assert.equal(readFileSync(log, 'utf8'), 'a\nb\na\n');
  assert.ok(usage && usage.costUsd > 0);
  assert.deepEqual((await cosmos.owner.read('live')).sessions, []);
}
