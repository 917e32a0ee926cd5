import { spawn } from 'node:child_process';
import { hasProcessGroups, killGroup, tieToThisProcess } from './process-group';
import type { CommandLine } from './split-command';

const OUTPUT_LIMIT_MIB = 1;
const STDERR_TAIL = 1000;

interface Invocation {
  input: string;
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  abort: AbortSignal;
}

function startFailure(program: string, { code, message }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT') {
    return `The executor "${program}" was not found. Install it, or correct --executor.`;
  }
  return `The executor "${program}" could not start (${code ?? message}). Check that it is executable.`;
}

/** Resolves to what the command printed. Nothing that it started outlives it. */
export function runCommand([program, ...args]: CommandLine, invocation: Invocation) {
  const { input, env, timeoutSeconds, abort } = invocation;
  abort.throwIfAborted();
  return new Promise<string>((resolve, reject) => {
    const child = spawn(program, args, { env, detached: hasProcessGroups, windowsHide: true });
    child.on('error', (error) => reject(new Error(startFailure(program, error))));
    const { pid } = child;
    if (pid === undefined) return;

    const untie = tieToThisProcess(pid);
    const output: Buffer[] = [];
    let bytes = 0;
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
    const timer = setTimeout(
      stop,
      timeoutSeconds * 1000,
      `The executor timed out after ${timeoutSeconds} s. Raise the step's timeout, or --executor-timeout.`,
    );
    abort.addEventListener('abort', cancel);

    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= OUTPUT_LIMIT_MIB * 1024 * 1024) output.push(chunk);
      else stop(`The executor passed the output limit of ${OUTPUT_LIMIT_MIB} MiB. Print less.`);
    });
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stderr = (stderr + chunk).slice(-STDERR_TAIL);
    });
    // A command is free to exit without reading its input.
    child.stdin.on('error', () => {}).end(input);

    child.on('exit', () => {
      exited = true;
      if (hasProcessGroups) killGroup(pid);
      untie();
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      abort.removeEventListener('abort', cancel);
      if (!failure && code === 0) return resolve(Buffer.concat(output).toString('utf8'));
      const ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      const said = stderr.trim() || Buffer.concat(output).toString('utf8').slice(-STDERR_TAIL);
      reject(new Error(failure ?? `The executor ${ending}. ${said}`.trim()));
    });
  });
}
