import { Refusal } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import { Clock } from './clock';
import { runProcess, STDERR_TAIL, type Launch } from './run-process';
import type { CommandLine } from './split-command';

const OUTPUT_LIMIT_MIB = 1;

export interface Invocation extends Pick<Launch, 'input' | 'env' | 'cwd' | 'abort'> {
  timeoutSeconds: number;
  /** Gets what the command prints on either stream, as it comes. */
  onText?(text: string): void;
}

const LONGEST_LINE = 64 * 1024;

/** By whole lines, so that the other stream cannot cut a credential in two and hide it from the mask. */
function byLines(onText: Invocation['onText']) {
  let pending = '';
  return (text: string) => {
    pending += text;
    const lineEnd = Math.max(pending.lastIndexOf('\n'), pending.lastIndexOf('\r')) + 1;
    const end = pending.length > LONGEST_LINE ? lineEnd || pending.length : lineEnd;
    if (end > 0) onText?.(pending.slice(0, end));
    pending = pending.slice(end);
  };
}

/** Resolves to what the command printed. Nothing that it started outlives it. */
export async function runCommand(command: CommandLine, invocation: Invocation): Promise<string> {
  const { timeoutSeconds, onText, ...launch } = invocation;
  const passOn = byLines(onText);
  let output = '';
  let bytes = 0;
  const { fault, stderr } = await runProcess(command, {
    ...launch,
    clock: new Clock(timeoutSeconds),
    onStderr: byLines(onText),
    onStdout(text) {
      bytes += Buffer.byteLength(text);
      if (bytes > OUTPUT_LIMIT_MIB * 1024 * 1024) {
        throw new Refusal(
          'unavailable',
          say('runner.executor-passed-output-limit', {
            outputLimitMib: OUTPUT_LIMIT_MIB,
          }),
        );
      }
      output += text;
      passOn(text);
    },
  });
  if (!fault) return output;
  throw new Refusal(
    'unavailable',
    joined([
      say('runner.executor-fault', { fault }),
      (stderr || output.slice(-STDERR_TAIL)).trimEnd(),
    ]),
  );
}
