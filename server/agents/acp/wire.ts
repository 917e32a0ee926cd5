import type { AnyMessage, Stream } from '@agentclientprotocol/sdk';
import { lineReader } from '../lines';
import type { CommandLine } from '../process/command-line';
import { startProcess, type Launch } from '../process/start-process';

/** Starts an agent, with its messages as a stream. A line that is no message goes to `onPlain`. */
export async function startAgent(
  command: CommandLine,
  place: Pick<Launch, 'env' | 'cwd'>,
  onPlain: (line: string) => void,
) {
  let receive: ((message: AnyMessage) => void) | undefined;
  const readable = new ReadableStream<AnyMessage>({
    start: (queue) => void (receive = (message) => queue.enqueue(message)),
    cancel: () => void (receive = undefined),
  });
  const onStdout = lineReader((line, json) => {
    const message = Object(json);
    if (message.jsonrpc === '2.0') receive?.(message);
    else onPlain(line);
  });
  const started = await startProcess(command, { ...place, onStdout });
  const writable = new WritableStream<AnyMessage>({
    write: (message) => void started.input.write(`${JSON.stringify(message)}\n`),
  });
  return { ...started, stream: { readable, writable } satisfies Stream };
}
