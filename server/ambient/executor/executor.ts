import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';

import { signalGuide } from '@/lib/contract/signal-guide';
import { GIT_LOCATION } from '@/server/git/git';
import type { Answer, Assignment, Worker } from '../worker';
import { readAnswer } from './read-answer';
import { runCommand, type Invocation } from './run-command';
import type { CommandLine } from './split-command';

// All in English: this is a prompt.

export type Run = (
  command: CommandLine,
  invocation: Invocation,
  assignment: Assignment,
) => Promise<Answer>;

const runAndRead: Run = async (command, invocation) =>
  readAnswer(await runCommand(command, invocation));

const OWN_VARIABLE = /^(COSMOS_|BRAIN_TELEGRAM_)/i;

export function environmentFor(brainDir: string): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, BRAIN_ROOT: brainDir };
  for (const name of Object.keys(env)) if (OWN_VARIABLE.test(name)) delete env[name];
  return env;
}

export async function protocolOf({ engine, packet }: Assignment): Promise<string> {
  try {
    const { protocol, soul } = await engine.read('agents/{id}', { id: packet.to });
    return soul?.core ? `${protocol}\n\n# Your immutable core\n\n${soul.core}` : protocol;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'not_found') throw error;
    return 'This step names no agent of the brain, so it has no protocol.';
  }
}

/** The packet is the last line, where a script finds it without parsing the rest. */
function briefing(protocol: string, { packet, workTree }: Assignment, brainDir: string): string {
  const where = workTree
    ? `Work in ${workTree}, a git work tree of the project. What you change there is committed for you. The brain is in ${brainDir}.`
    : `Paths are relative to ${brainDir}.`;
  return `# Your protocol

${protocol.trim()}

# How to answer

Do the task in the packet below, within its scope. ${where}
Its memory holds earlier attempts, and the answers and guidance of people.
End your output with one JSON object, {"signal": …, "payload": …}, bare or in a fenced block:

${signalGuide}

# Packet

${JSON.stringify(packet)}
`;
}

/** A script that is named from the server's folder, as in "node ./work.js", is not in the work tree. */
function anchored([program, ...args]: CommandLine): CommandLine {
  const isFile = (word: string) => existsSync(word) && statSync(word).isFile();
  return [
    /[/\\]/.test(program) ? path.resolve(program) : program,
    ...args.map((word) => (/^\.\.?[/\\]/.test(word) && isFile(word) ? path.resolve(word) : word)),
  ];
}

export function environmentIn(workTree: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inside: NodeJS.ProcessEnv = { ...env, PWD: workTree };
  for (const name of Object.keys(inside)) if (GIT_LOCATION.test(name)) delete inside[name];
  return inside;
}

/** The worker that hands a task to the command given with `--executor`. */
export function commandExecutor(command: CommandLine, brainDir: string, run = runAndRead): Worker {
  const env = environmentFor(brainDir);
  return async (assignment) => {
    const { timeoutSeconds, abort, workTree: cwd, show } = assignment;
    const input = briefing(await protocolOf(assignment), assignment, brainDir);
    const invocation = {
      input,
      env,
      timeoutSeconds,
      abort,
      onText: (text: string) => show({ text }),
    };
    if (!cwd) return run(command, invocation, assignment);
    return run(anchored(command), { ...invocation, cwd, env: environmentIn(cwd, env) }, assignment);
  };
}
