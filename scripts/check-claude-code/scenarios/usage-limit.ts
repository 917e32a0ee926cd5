import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { addWorkflow, bash, returns, serveRuns } from '../runs';
import { API_KEY, until, type Trial } from '../trial';

/** A refused key is not billed, and the login's usage limit and an overload are waited out. */
export default async function usageLimit(trial: Trial) {
  const { model, env } = trial;
  env.CLAUDE_CODE_OAUTH_TOKEN = 'a-login';
  // With a login, Claude Code first tries again by itself for some minutes.
  env.CLAUDE_CODE_MAX_RETRIES = '1';
  const user = { customApiKeyResponses: { rejected: [API_KEY] } };
  writeFileSync(`${env.CLAUDE_CONFIG_DIR}/.claude.json`, JSON.stringify(user));
  writeFileSync(
    `${env.CLAUDE_CONFIG_DIR}/settings.json`,
    JSON.stringify({ env: { ANTHROPIC_API_KEY: API_KEY } }),
  );
  addWorkflow(trial, 'plain');
  const cosmos = await serveRuns(trial, '--executor', 'claude-code');

  const limit = async () => ({
    status: 429,
    headers: {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': `${Math.ceil(Date.now() / 1000) + 8}`,
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    },
  });
  model.moves = [bash('echo before-the-limit'), limit, returns({ summary: 'After the reset.' })];
  const run = await cosmos.start('plain');
  assert.match((await cosmos.reaches(run, 'waiting')).reason ?? '', /usage limit/);
  const { steps, payer } = await cosmos.reaches(run, 'succeeded');
  assert.deepEqual([steps[0]?.failures, payer], [0, 'login']);
  assert.match(model.heard.at(-1) ?? '', /before-the-limit.*Go on with your task/);
  assert.deepEqual([...new Set(model.credentials)], ['Bearer a-login']);

  model.moves = Array.from({ length: 20 }, () => ({ status: 529 }));
  const busy = await cosmos.start('plain');
  await until('a back-off', async () => /overloaded/.test((await cosmos.read(busy)).reason ?? ''));
  model.moves = [returns({ summary: 'After the back-off.' })];
  assert.equal((await cosmos.reaches(busy, 'succeeded')).steps[0]?.failures, 0);
}
