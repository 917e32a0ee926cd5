import path from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Principal } from '@/lib/contract/principal';
import { openEngine } from '@/server/engine/engine';
import { workingCopyPath } from './example-brain';
import { homePath } from './locations';
import { exitAfter } from './shutdown';

const LAST_ANSWERS_MS = 3000;

export async function serveStdio(folder: string, principal: Principal) {
  const dir = path.resolve(folder);
  const engine = await openEngine({ dir, home: homePath(), example: dir === workingCopyPath() });
  const stop = exitAfter(async () => {
    await new Promise((flushed) => process.stdout.write('', flushed));
    await engine.close();
  });

  // A script that pipes in its requests closes stdin before the answers are out.
  const transport = new StdioServerTransport();
  const unanswered = new Set<unknown>();
  const send = transport.send.bind(transport);
  transport.onmessage = (message) => {
    if ('method' in message && 'id' in message) unanswered.add(message.id);
  };
  transport.send = async (message) => {
    await send(message);
    if (!('method' in message)) unanswered.delete(message.id);
    if (process.stdin.readableEnded && unanswered.size === 0) stop();
  };
  transport.onclose = stop;
  process.stdin.on('end', () => setTimeout(stop, unanswered.size > 0 ? LAST_ANSWERS_MS : 0));
  process.stdout.on('error', stop);
  await engine.attach(principal, transport);
}
