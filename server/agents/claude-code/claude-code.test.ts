import { mkdirSync, writeFileSync } from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { makeScratch } from '@/test/cli';
import { splitCommand } from '../process/command-line';
import type { Exit } from '../process/start-process';
import { billingIn } from './billing';
import { claudeCodeCommand } from './given-flags';
import { streamReader } from './stream';
import { permissionFor } from './tool-call';
import { Turns } from './turns';
import { openWorkerHooks } from './worker-hooks';

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ['/opt/bin/claude --print', true],
  ['npx @anthropic-ai/claude-code@2 -p --output-format=json', true],
  ['claude --model haiku', true],
  ['claude-code', true],
  ['node work.js claude', false],
  ['claude mcp serve', false],
  ['not-claude -p', false],
])('"%s" is Claude Code: %s', (command, expected) => {
  expect(claudeCodeCommand(splitCommand(command)) !== undefined).toBe(expected);
});

test('a request shows all that it would do', () => {
  const edit = { old_string: 'a\nb', new_string: 'c', replace_all: true, file_path: '/x' };
  expect(permissionFor('Edit', edit).detail).toBe('/x\n- a\n- b\n+ c\nreplace_all: true');
  const command = { command: 'ls \u202e\r', description: 'Lists', run_in_background: true };
  expect(permissionFor('Bash', command).detail).toBe('ls \\u{202e}\\r\nrun_in_background: true');
});

test('"for this run" covers the same command, or edits of the same file', () => {
  const print = (tool: string, input: Record<string, unknown>) =>
    permissionFor(tool, input).fingerprint;
  expect(print('Bash', { command: 'ls', description: 'A' })).toBe(print('Bash', { command: 'ls' }));
  expect(print('Bash', { command: 'ls' })).not.toBe(print('Bash', { command: 'ls; rm a' }));
  expect(print('Write', { file_path: '/a', content: '' })).toBe(print('Edit', { file_path: '/a' }));
  expect(print('Read', { file_path: '/a' })).not.toBe(print('Edit', { file_path: '/a' }));
});

test('the hook needs its secret, and denies what it cannot read', async () => {
  const hook = await openWorkerHooks({ decide: async () => ({ behavior: 'allow' }) });
  onTestFinished(hook.close);
  const { url = '', headers } = hook.settings.PermissionRequest[0]?.hooks[0] ?? {};
  const body = JSON.stringify({ tool_name: 'Bash', tool_input: {} });
  const post = (init: RequestInit) => fetch(url, { method: 'POST', ...init });
  expect((await post({ body })).status).toBe(401);
  expect(await (await post({ body, headers })).text()).toContain('"allow"');
  expect(await (await post({ body: '{', headers })).text()).toContain('"deny"');
});

const KEY = 'a-key-that-ends-in-0123456789abcdefghij';
const answered = (list: string) => ({ customApiKeyResponses: { [list]: [KEY.slice(-20)] } });
const login = { oauthAccount: { emailAddress: 'owner@example.org' } };

test.each([
  ['a key that was approved', { ...login, ...answered('approved') }, {}, 'key', false],
  ['a key that was refused', { ...login, ...answered('rejected') }, {}, 'login', true],
  ['a refused key and no login', answered('rejected'), {}, 'login', true],
  ['a login and a key never asked about', login, {}, 'login', true],
  ['a token and a key never asked about', {}, { CLAUDE_CODE_OAUTH_TOKEN: 't' }, 'login', true],
  ['a key alone', {}, {}, 'key', false],
  ['a login alone', login, { ANTHROPIC_API_KEY: '' }, 'login', false],
  ['a cloud', {}, { ANTHROPIC_API_KEY: '', CLAUDE_CODE_USE_BEDROCK: '1' }, 'provider', false],
])('who pays with %s', (_case, user, env, payer, dropsKey) => {
  const { dir, remove } = makeScratch();
  onTestFinished(remove);
  mkdirSync(`${dir}/claude`);
  writeFileSync(`${dir}/claude/.claude.json`, JSON.stringify(user));
  for (const name of Object.keys(process.env).filter((each) => /^(CLAUDE|ANTHROPIC)/.test(each)))
    vi.stubEnv(name, undefined);
  const own = { HOME: dir, CLAUDE_CONFIG_DIR: `${dir}/claude`, ANTHROPIC_API_KEY: KEY, ...env };
  for (const [name, value] of Object.entries(own)) vi.stubEnv(name, value);
  expect(billingIn()).toEqual({ payer, dropsKey });
});

function endingsOf(events: object[], exit?: Exit) {
  const endings: string[] = [];
  const turns = new Turns(
    false,
    (event) => event.type === 'ended' && endings.push(event.ending.kind),
  );
  streamReader((event) => turns.take(event))(
    events.map((each) => `${JSON.stringify(each)}\n`).join(''),
  );
  if (exit) turns.takeExit(exit);
  return endings;
}

test('quoted JSON is no answer, and one with a signal is', () => {
  const saying = (json: string) => [
    { type: 'result', result: `It gives:\n\`\`\`json\n${json}\n\`\`\`` },
  ];
  expect(endingsOf(saying('{"status": "ok"}'))).toEqual(['unanswered']);
  expect(endingsOf(saying('{"signal": "RETURN", "payload": {"result": {}}}'))).toEqual([
    'answered',
  ]);
});

test('an answer waits for its subagents, and a crash among them is a failure', () => {
  const tasks = (...types: string[]) => ({
    type: 'system',
    subtype: 'background_tasks_changed',
    tasks: types.map((type) => ({ task_type: type })),
  });
  const answer = {
    type: 'result',
    structured_output: { signal: 'RETURN', payload: { result: {} } },
  };
  expect(endingsOf([tasks('local_bash'), answer])).toEqual(['answered']);
  expect(endingsOf([tasks('local_agent'), answer])).toEqual([]);
  expect(endingsOf([tasks('local_agent'), answer], { stderr: '' })).toEqual(['failed']);
  expect(endingsOf([tasks('local_agent'), answer, tasks(), { type: 'result' }])).toEqual([
    'answered',
  ]);
});
