import { spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { packagePath } from '@/server/installed/package-path';
import type { CommandLine } from './command-line';
import { endFamily, hasProcessGroups, newTag, tagLimit, tagVariable } from './own-processes';

export const STDERR_TAIL = 1000;
/** A process that could not be ended, such as another user's, could hold the pipes open for ever. */
const LAST_OUTPUT_MS = 2000;

export interface Launch {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  onStdout(text: string): void;
  onStderr?(text: string): void;
}

export interface Exit {
  /** Such as "exited with code 3". Absent after a clean exit. */
  fault?: Text;
  stderr: string;
}

function startFailure(program: string, { code, message }: NodeJS.ErrnoException): Refusal {
  const text =
    code === 'ENOENT'
      ? say('runner.executor-not-found', { program })
      : say('runner.executor-start-failed', { program, code: code ?? message });
  return new Refusal('unavailable', text);
}

/** Rejects if the program cannot start. Nothing that it starts outlives it, or Cosmos. */
export async function startProcess([program, ...args]: CommandLine, launch: Launch) {
  const tag = newTag();
  const env = { ...launch.env, ...tagVariable(tag) };
  const options = { detached: hasProcessGroups, windowsHide: true };
  const child = spawn(program, args, { ...options, env, cwd: launch.cwd });
  if (child.pid === undefined) throw startFailure(program, (await once(child, 'error'))[0]);

  const family = { leader: child.pid, tag };
  const watchdog = spawn(
    process.execPath,
    [packagePath('dist', 'cosmos-watchdog.js'), `${family.leader}`, `${tag}`],
    { ...options, stdio: ['pipe', 'ignore', 'ignore'] },
  ).on('error', () => {});

  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', launch.onStdout);
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_TAIL);
    launch.onStderr?.(text);
  });
  // A program is free to exit without reading its input.
  child.stdin.on('error', () => {});

  let ending: Promise<void> | undefined;
  const endAll = () => (ending ??= endFamily(family));
  const closed = once(child, 'close');
  /** Resolves once the program has ended, with all that it started. */
  const exited = once(child, 'exit').then(async ([code, signal]): Promise<Exit> => {
    await endAll();
    watchdog.kill('SIGKILL');
    await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    child.stdout.destroy();
    child.stderr.destroy();
    const fault = signal
      ? say('runner.was-ended-by', { signal })
      : say('runner.exited-with-code', { code });
    return { fault: code === 0 ? undefined : fault, stderr: stderr.trim() };
  });
  await tagLimit(family);
  const stop = async () => void (await Promise.all([endAll(), exited]));
  return { input: child.stdin, exited, stop };
}

/** Runs a program that is given no input, until it ends, its time is up or `abort` fires. */
export async function runProcess(
  command: CommandLine,
  launch: Launch,
  seconds: number,
  abort?: AbortSignal,
) {
  const { input, exited, stop } = await startProcess(command, launch);
  input.end();
  let timedOut = false;
  const timer = setTimeout(() => ((timedOut = true), stop()), seconds * 1000);
  const listener = abort && addAbortListener(abort, stop);
  const exit = await exited;
  clearTimeout(timer);
  listener?.[Symbol.dispose]();
  return { ...exit, timedOut };
}
