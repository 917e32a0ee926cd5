import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';
import { redact } from '@/lib/base/secrets/mask';
import { COMMAND_SECONDS, type CommandRun } from '@/lib/contract/project-rules';
import type { CommandLine } from '@/server/agents/process/command-line';
import { environmentFor } from '@/server/agents/process/environment';
import { runProcess } from '@/server/agents/process/start-process';

const HEAD = 4000;
const TAIL = 12_000;
/** More than shows is kept until the masking, so that no secret is cut off from its start. */
const MARGIN = 10_000;

/** Checks and set-ups wait apart, so that a long check keeps no job from starting. */
const AT_ONCE = Math.max(1, Math.floor(availableParallelism() / 2));
const queues = { setup: pLimit(AT_ONCE), check: pLimit(AT_ONCE) };

export interface CommandPlace {
  folder: string;
  mask(text: string): string;
  abort: AbortSignal;
}

const inShell = (command: string): CommandLine =>
  process.platform === 'win32'
    ? ['cmd.exe', '/d', '/s', '/c', command]
    : ['/bin/sh', '-c', command];

function shortened(head: string, tail: string, length: number, mask: CommandPlace['mask']) {
  const clean = (text: string) =>
    redact(mask(stripVTControlCharacters(text).replace(/\r\n?/g, '\n')));
  if (length <= HEAD + TAIL) return clean(tail);
  return `${clean(head).slice(0, HEAD)}\n[…]\n${clean(tail).slice(-TAIL)}`.toWellFormed();
}

async function run(command: string, { folder, mask, abort }: CommandPlace): Promise<CommandRun> {
  abort.throwIfAborted();
  let [head, tail, length] = ['', '', 0];
  const take = (text: string) => {
    head += text.slice(0, Math.max(0, HEAD + MARGIN - head.length));
    tail = (tail + text).slice(-(TAIL + MARGIN));
    length += text.length;
  };
  const began = performance.now();
  // CI keeps test runners from watching files, and installers from asking.
  const env = { ...environmentFor('', folder), BRAIN_ROOT: undefined, CI: 'true' };
  const launch = { env, cwd: folder, onStdout: take, onStderr: take };
  const { fault, timedOut } = await runProcess(inShell(command), launch, COMMAND_SECONDS, abort);
  abort.throwIfAborted();
  return {
    command,
    passed: !fault && !timedOut,
    output: shortened(head, tail, length, mask),
    timedOut,
    seconds: Math.round((performance.now() - began) / 100) / 10,
  };
}

/** Runs one of a project's commands in its turn. Nothing that it starts outlives it. */
export function runCommand(kind: keyof typeof queues, command: string, place: CommandPlace) {
  return queues[kind](() => run(command, place));
}
