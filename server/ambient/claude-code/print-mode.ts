import { joined, say } from '@/lib/contract/message';
import { Clock } from '../executor/clock';
import type { Run } from '../executor/executor';
import { readAnswer } from '../executor/read-answer';
import { runProcess } from '../executor/run-process';
import type { CommandLine } from '../executor/split-command';
import { failed } from '../worker';
import { describeDenied, outcomeOf, wordsOf } from './outcome';
import { Stream } from './stream';
import { reportAttempt } from './task-writes';

const PROGRAM = /(^|[\\/])claude(\.exe|\.cmd)?$|^@anthropic-ai\/claude-code(@|$)/i;
const FORMAT = '--output-format';
const ADVICE = say('runner.serve-executor-claude-code');

/**
 * A command that runs `claude -p`, changed to print events: its text does not tell that a tool was
 * denied. Every other flag stays. Undefined for any other command.
 */
export function printModeOf(command: CommandLine): CommandLine | undefined {
  const start = command.findIndex((word) => PROGRAM.test(word)) + 1;
  const flags = command.slice(start);
  if (start === 0 || !flags.some((flag) => flag === '-p' || flag === '--print')) return undefined;
  const kept = flags.filter(
    (flag, index) => flag.split('=')[0] !== FORMAT && flags[index - 1] !== FORMAT,
  );
  return [command[0], ...command.slice(1, start), FORMAT, 'stream-json', '--verbose', ...kept];
}

export const runPrintMode: Run = async (command, { input, env, cwd }, assignment) => {
  const stream = new Stream(assignment.show);
  const ending = await runProcess(command, {
    input,
    env,
    cwd,
    abort: assignment.abort,
    clock: new Clock(assignment.timeoutSeconds),
    onStdout: (text) => stream.write(text),
  });
  stream.endLine();
  // A script of that name may print its answer as any command does.
  if (!stream.init && !stream.result && !ending.fault) return readAnswer(stream.plain);
  await reportAttempt(assignment, stream);
  const answer = outcomeOf(stream, ending);
  if (stream.denied.length === 0) return answer;
  return failed(joined([joined([describeDenied(stream.denied), ADVICE]), wordsOf(answer)], '\n'));
};
