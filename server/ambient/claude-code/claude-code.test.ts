import { expect, onTestFinished, test, vi } from 'vitest';
import { Clock } from '../executor/clock';
import { splitCommand } from '../executor/split-command';
import { openPermissionHook } from './permission-hook';
import { printModeOf } from './print-mode';
import { permissionFor } from './tool-call';

test.each([
  ['/opt/bin/claude --print', true],
  ['npx @anthropic-ai/claude-code@2 -p --output-format=json', true],
  ['claude mcp serve', false],
  ['not-claude -p', false],
])('"%s" is Claude Code in print mode: %s', (command, expected) => {
  expect(printModeOf(splitCommand(command)) !== undefined).toBe(expected);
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
  const hook = await openPermissionHook(async () => ({ behavior: 'allow' }));
  onTestFinished(hook.close);
  const { url = '', headers } = hook.settings.hooks.PermissionRequest[0]?.hooks[0] ?? {};
  const body = JSON.stringify({ tool_name: 'Bash', tool_input: {} });
  const post = (init: RequestInit) => fetch(url, { method: 'POST', ...init });
  expect((await post({ body })).status).toBe(401);
  expect(await (await post({ body, headers })).text()).toContain('"allow"');
  expect(await (await post({ body: '{', headers })).text()).toContain('"deny"');
});

test('a clock counts only the time in which it runs', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const clock = new Clock(10);
  clock.start();
  vi.advanceTimersByTime(6000);
  clock.stop();
  vi.advanceTimersByTime(86_400_000);
  clock.start();
  vi.advanceTimersByTime(3999);
  expect(clock.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(clock.signal.aborted).toBe(true);
});
