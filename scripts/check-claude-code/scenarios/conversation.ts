import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Move } from '../model';
import { addWorkflow, bash, returns, serveRuns } from '../runs';
import { until, type Trial } from '../trial';

const answer = (input: object): Move => ({ tool: 'StructuredOutput', input });
const isAlive = (pid: string) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** Guidance, interrupts, processes that are left running, subagents and loose answers. */
export default async function conversation(trial: Trial) {
  const { model, root, project } = trial;
  const git = (...args: string[]) => execFileSync('git', args, trial.place).toString().trim();
  git('init', '-q');
  git('-c', 'user.name=A', '-c', 'user.email=a@b.c', 'commit', '--allow-empty', '-qm', 'Begin');
  addWorkflow(trial, 'plain');
  const executor = 'claude -p --allowedTools Bash';
  const cosmos = await serveRuns(trial, '--executor', executor, '--project', `shop=${project}`);
  const guide = (run: string, note: string, interrupt?: boolean) =>
    cosmos.act({ type: 'run.intervene', run, note, interrupt });
  const pidIn = async (name: string) =>
    until(
      name,
      () => existsSync(`${root}/${name}`) && readFileSync(`${root}/${name}`, 'utf8').trim(),
    );
  async function succeeds(...moves: Move[]) {
    model.moves = moves;
    return cosmos.reaches(await cosmos.start('plain', 'shop'), 'succeeded');
  }

  model.moves = [
    bash(`echo $$ > ${root}/first; until [ -e ${root}/go ]; do sleep 0.1; done`),
    bash(`echo $$ > ${root}/second; sleep 600`),
    { tool: 'Write', input: { file_path: `${root}/outside.txt`, content: 'Asks first' } },
    returns({ summary: 'Done as told.' }),
  ];
  const guided = await cosmos.start('plain');
  await pidIn('first');
  await guide(guided, '/clear Do not touch cart.js');
  assert.equal((await cosmos.read(guided)).guidance[0]?.state, 'waiting');
  writeFileSync(`${root}/go`, '');
  const sleeper = await pidIn('second');
  assert.match(model.heard.at(-1) ?? '', /Mend the basket.*Do not touch cart\.js/);
  await guide(guided, 'Stop waiting', true);
  await cosmos.question(guided);
  assert.ok(sleeper && !isAlive(sleeper));
  await guide(guided, 'Leave that file', true);
  const { guidance, steps } = await cosmos.reaches(guided, 'succeeded');
  assert.deepEqual(
    [guidance.map(({ state }) => state), steps[0]?.attempts],
    [['read', 'read', 'read'], 1],
  );

  const serve = (name: string) => `sh -c 'echo $$ > ${root}/${name}; exec sleep 600'`;
  await succeeds(
    { tool: 'Bash', input: { command: serve('server'), run_in_background: true } },
    bash(`nohup ${serve('daemon')} > /dev/null 2>&1 & env -i setsid ${serve('bare')} & sleep 1`),
    { tool: 'ScheduleWakeup', input: { delaySeconds: 600, reason: 'Later', prompt: 'Look again' } },
    returns({ summary: 'It is running.' }),
  );
  for (const name of ['server', 'daemon', 'bare']) assert.ok(!isAlive(String(await pidIn(name))));

  model.moves = [bash(`nohup ${serve('kept')} > /dev/null 2>&1 & ${serve('command')}`)];
  const cancelled = await cosmos.start('plain');
  const pids = [await pidIn('kept'), await pidIn('command')].map(String);
  assert.ok(pids.every(isAlive));
  await cosmos.act({ type: 'run.cancel', run: cancelled });
  await until('their end', () => !pids.some(isAlive));

  const write = { tool: 'Write', input: { file_path: 'part.txt', content: 'By a subagent' } };
  model.subagents = { 'Write your part': [bash('sleep 1'), write, 'Written.'] };
  const input = { description: 'Part', prompt: 'Write your part', isolation: 'worktree' };
  const { branch } = await succeeds({ tool: 'Agent', input }, returns({ summary: 'Delegated.' }));
  assert.equal(git('show', `${branch}:part.txt`), 'By a subagent');
  assert.deepEqual(readdirSync(project), ['.git']);

  await succeeds(returns({ status: 'success' }));
  await succeeds(answer({ signal: 'RETURN', payload: { status: 'ok', summary: 'No wrapper.' } }));
  await succeeds(returns({ summary: 'Try it with password: aB3dE6gH9jK2mN5pQ8' }));
  await succeeds('It is fixed.', 'Really.', returns({ summary: 'On being asked again.' }));

  model.moves = ['I could not fix this.'];
  const { reason } = await cosmos.reaches(await cosmos.start('plain'), 'failed');
  assert.match(reason ?? '', /I could not fix this/);
  model.moves = [returns({ status: 'partial' })];
  assert.equal((await cosmos.question(await cosmos.start('plain'))).kind, 'review');
}
