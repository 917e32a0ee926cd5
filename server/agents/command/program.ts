import path from 'node:path';
import { joined, say } from '@/lib/contract/message';
import { signalGuide } from '@/lib/contract/signal-guide';
import {
  failedBy,
  type AgentProgram,
  type Conversation,
  type Ending,
  type Opening,
} from '../agent-program';
import { byLines } from '../lines';
import { anchored, type CommandLine } from '../process/command-line';
import { environmentFor } from '../process/environment';
import { startProcess, STDERR_TAIL, type Exit } from '../process/start-process';
import { readAnswer, replyIn } from '../read-answer';

const OUTPUT_LIMIT_MIB = 1;
// In English: it is a prompt.
function briefing({ instructions, folder, brain }: Opening, task: string): string {
  const where = folder
    ? `Work in ${folder}, a git work tree of the project. What you change there is committed for you. The brain is in ${brain.folder}.`
    : `Paths are relative to ${brain.folder}.`;
  return `# Your protocol

${instructions.trim()}

# How to answer

${where}
End your output with one JSON object, {"signal": …, "payload": …}, bare or in a fenced block:

${signalGuide}

# Packet

${task}`;
}

/** A command that exits cleanly has done its work, so output with no signal is its result. */
export function endingOf(output: string, { fault, stderr }: Exit): Ending {
  if (fault) {
    const said = (stderr || output.slice(-STDERR_TAIL)).trimEnd();
    return failedBy(joined([say('runner.executor-fault', { fault }), said]));
  }
  const text = output.trim();
  if (!text) return failedBy(say('runner.executor-no-output'));
  const read = readAnswer(text);
  if (read.kind !== 'unanswered') return read;
  const whole = { signal: 'RETURN', payload: { result: read.data ?? { text } } } as const;
  return { kind: 'answered', ...(replyIn(read.data) ?? whole) };
}

async function open(command: CommandLine, opening: Opening): Promise<Conversation> {
  const { folder, brain, emit } = opening;
  const passOn = byLines(opening);
  let output = '';
  let bytes = 0;
  const { input, exited, stop } = await startProcess(folder ? anchored(command) : command, {
    env: environmentFor(brain.folder, folder),
    cwd: folder,
    onStderr: byLines(opening),
    onStdout(text) {
      if (bytes > OUTPUT_LIMIT_MIB * 1024 * 1024) return;
      bytes += Buffer.byteLength(text);
      output += text;
      if (bytes <= OUTPUT_LIMIT_MIB * 1024 * 1024) return passOn(text);
      const cause = say('runner.executor-output-too-large', { outputLimitMib: OUTPUT_LIMIT_MIB });
      emit({ type: 'ended', ending: failedBy(cause) });
    },
  });
  void exited.then((exit) => emit({ type: 'ended', ending: endingOf(output, exit) }));
  return { send: (task) => void input.end(briefing(opening, task)), interrupt: () => {}, stop };
}

/** Any command line: it reads its task on stdin, and prints its answer. */
export function commandProgram(command: CommandLine): AgentProgram {
  return {
    name: 'command',
    label: path.basename(command[0]),
    can: { converse: false, resume: false, keepToFolder: false, ask: false, reportCost: false },
    open: (opening) => open(command, opening),
  };
}
