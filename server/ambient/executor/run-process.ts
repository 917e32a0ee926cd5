import { spawn } from 'node:child_process';
import { Refusal, textOfError } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import type { Clock } from './clock';
import { hasProcessGroups, killGroup, tieToThisProcess } from './process-group';
import type { CommandLine } from './split-command';

export const STDERR_TAIL = 1000;

export interface Launch {
  input: string;
  env: NodeJS.ProcessEnv;
  cwd?: string;
  clock: Clock;
  abort: AbortSignal;
  /** What it throws ends the process, and is the cause of its failure. */
  onStdout(text: string): void;
  onStderr?(text: string): void;
}

export interface Ending {
  /** Such as "exited with code 3". Absent after a clean exit. */
  fault?: Text;
  stderr: string;
}

function startFailure(program: string, { code, message }: NodeJS.ErrnoException): Text {
  if (code === 'ENOENT') {
    return say('runner.executor-not-found-install', { program });
  }
  return say('runner.executor-could-not-start', {
    program,
    code: code ?? message,
  });
}

/** Rejects if the program cannot start, or had to be stopped. Nothing that it started outlives it. */
export function runProcess([program, ...args]: CommandLine, launch: Launch) {
  const { input, env, cwd, clock, abort } = launch;
  abort.throwIfAborted();
  return new Promise<Ending>((resolve, reject) => {
    const child = spawn(program, args, { env, cwd, detached: hasProcessGroups, windowsHide: true });
    child.on('error', (error) => reject(new Refusal('unavailable', startFailure(program, error))));
    const { pid } = child;
    if (pid === undefined) return;

    const untie = tieToThisProcess(pid);
    let stderr = '';
    let failure: Text | undefined;
    let exited = false;

    const stop = (cause: Text) => {
      failure ??= cause;
      if (!exited) killGroup(pid);
      // A process that left the group could hold the pipes open for ever.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const cancel = () => stop(say('runner.task-taken-back'));
    const timeOut = () => stop(say('runner.executor-timed-out-after', { seconds: clock.seconds }));
    abort.addEventListener('abort', cancel);
    clock.signal.addEventListener('abort', timeOut);
    clock.start();

    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      try {
        launch.onStdout(text);
      } catch (error) {
        stop(textOfError(error));
      }
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-STDERR_TAIL);
      launch.onStderr?.(text);
    });
    // A command is free to exit without reading its input.
    child.stdin.on('error', () => {}).end(input);

    child.on('exit', () => {
      exited = true;
      if (hasProcessGroups) killGroup(pid);
      untie();
    });
    child.on('close', (code, signal) => {
      clock.stop();
      clock.signal.removeEventListener('abort', timeOut);
      abort.removeEventListener('abort', cancel);
      if (failure) return reject(new Refusal('unavailable', failure));
      const fault = signal
        ? say('runner.was-ended-by', { signal })
        : say('runner.exited-with-code', { code });
      resolve({ fault: code === 0 ? undefined : fault, stderr: stderr.trim() });
    });
  });
}
