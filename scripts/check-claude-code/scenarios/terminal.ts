import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { openTerminal } from '../terminal';
import { until, type Trial } from '../trial';

const PROMPT = 'Do you want to';

/** The terminal asks as it always does, and whichever side answers first decides. */
export default async function terminal(trial: Trial) {
  const { owner, server, act, request } = await trial.serve();
  await act({ type: 'settings.set', follow: true, answerPermissions: true });
  const { say, shows, press, screen } = await openTerminal(trial);
  const made = (name: string) => existsSync(`${trial.project}/${name}`);
  const live = () => owner.read('live', { all: 1 });
  const status = (wanted: string) =>
    until(wanted, async () =>
      (await live()).sessions.some(
        ({ folder, status }) => folder === trial.project && status === wanted,
      ),
    );
  const noRequest = () =>
    until('the request to end', async () => (await live()).requests.length === 0);
  async function ask(name: string, rest = '') {
    trial.model.moves = [
      { tool: 'Bash', input: { command: `touch ${name}${rest}` } },
      `Made ${name}.`,
    ];
    await say(`Make ${name}`);
    await shows(PROMPT);
  }

  await ask('by-cosmos');
  await status('waiting');
  await act({ type: 'permission.answer', id: (await request()).id, decision: 'allow' });
  await shows('Made by-cosmos.');
  assert.ok(made('by-cosmos'));

  // The request must end as the terminal answers, and not only when the command does.
  await ask('by-terminal', '; until [ -e go ]; do sleep 0.2; done');
  await request();
  await press('Enter');
  await noRequest();
  await trial.run('touch', ['go']);
  await shows('Made by-terminal.');

  await ask('refused');
  const { id } = await request();
  await press('Escape');
  await noRequest();
  assert.equal(
    (await owner.write({ action: { type: 'permission.answer', id, decision: 'allow' } })).ok,
    false,
  );
  await status('idle');
  assert.ok(!made('refused'));

  trial.model.moves = [
    { tool: 'Bash', input: { command: `cat '${trial.brain}/agents/coach.md'` } },
    'My advice.',
    'Reflected.',
  ];
  await say('Coach me');
  await act({ type: 'permission.answer', id: (await request()).id, decision: 'allow' });
  await shows('Reflected.');

  server.kill('SIGSTOP');
  await ask('while-frozen');
  await press('Enter');
  await shows('Made while-frozen.');
  assert.doesNotMatch(await screen(), /hook error/i);
  server.kill('SIGCONT');
  await say('/exit');
  await status('ended');
  await noRequest();
}
