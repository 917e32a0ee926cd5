import { spawn } from 'node:child_process';
import { messageOf } from '@/lib/contract/errors';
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
  fault?: string;
  stderr: string;
}

function startFailure(program: string, { code, message }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT') {
    return `The executor "${program}" was not found. Install it, correct --executor, or choose another worker in Settings.`;
  }
  return `The executor "${program}" could not start (${code ?? message}). Check that it is executable.`;
}

/** Rejects if the program cannot start, or had to be stopped. Nothing that it started outlives it. */
export function runProcess([program, ...args]: CommandLine, launch: Launch) {
  const { input, env, cwd, clock, abort } = launch;
  abort.throwIfAborted();
  return new Promise<Ending>((resolve, reject) => {
    const child = spawn(program, args, { env, cwd, detached: hasProcessGroups, windowsHide: true });
    child.on('error', (error) => reject(new Error(startFailure(program, error))));
    const { pid } = child;
    if (pid === undefined) return;

    const untie = tieToThisProcess(pid);
    let stderr = '';
    let failure: string | undefined;
    let exited = false;

    const stop = (cause: string) => {
      failure ??= cause;
      if (!exited) killGroup(pid);
      // A process that left the group could hold the pipes open for ever.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const cancel = () => stop('The task was taken back.');
    const timeOut = () =>
      stop(
        `The executor timed out after ${clock.seconds} s. Raise the step's timeout, or --executor-timeout.`,
      );
    abort.addEventListener('abort', cancel);
    clock.signal.addEventListener('abort', timeOut);
    clock.start();

    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      try {
        launch.onStdout(text);
      } catch (error) {
        stop(messageOf(error));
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
      if (failure) return reject(new Error(failure));
      const fault = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      resolve({ fault: code === 0 ? undefined : fault, stderr: stderr.trim() });
    });
  });
}
