import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { messageOf } from '@/lib/contract/errors';
import type { Decision, Opening } from '../agent-program';
import { permissionFor } from './tool-call';

// All in English: Claude Code reads it.

/** Three weeks, which is about the longest that a timer can be set for. Then the tool is denied. */
const TIMEOUT_SECONDS = 21 * 86_400;
/** White space before the answer keeps the connection from looking idle. */
const SIGN_OF_LIFE_MS = 20_000;
const requestSchema = z.object({
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
});

type Asker = Pick<Opening, 'decide' | 'folder'>;

async function decisionOn(request: IncomingMessage, asker: Asker, gone: AbortSignal) {
  const { tool_name: tool, tool_input: input } = requestSchema.parse(await json(request));
  return asker.decide(permissionFor(tool, input, asker.folder), gone);
}

async function answerPermission(request: IncomingMessage, response: ServerResponse, asker: Asker) {
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const signs = setInterval(() => response.write(' '), SIGN_OF_LIFE_MS);
  const decision = await decisionOn(request, asker, gone.signal).catch(
    (error: unknown): Decision => ({
      behavior: 'deny',
      message: `Cosmos could not ask for this: ${messageOf(error)}`,
    }),
  );
  clearInterval(signs);
  return { decision };
}

/**
 * Takes the hooks of one process, on loopback. The secret lets a caller ask, and nothing here lets
 * one answer. Without an answer, `claude -p` denies the tool.
 */
export async function openWorkerHooks(asker: Asker) {
  const answers = {
    PermissionRequest: answerPermission,
    // Left to itself, Claude Code makes an isolated subagent's work tree in the owner's checkout.
    WorktreeCreate: async () => ({ worktreePath: asker.folder }),
    WorktreeRemove: async () => undefined,
  };
  const secret = randomUUID();
  const server = createServer(async (request, response) => {
    const [hookEventName, answer] =
      Object.entries(answers).find(([event]) => request.url === `/${event}`) ?? [];
    if (!answer || request.headers['x-api-key'] !== secret) return response.writeHead(401).end();
    response.writeHead(200, { 'content-type': 'application/json' });
    const output = await answer(request, response, asker);
    response.end(JSON.stringify({ hookSpecificOutput: output && { hookEventName, ...output } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const handler = (event: string) => ({
    type: 'http',
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${event}`,
    headers: { 'x-api-key': secret },
    timeout: TIMEOUT_SECONDS,
  });
  return {
    settings: Object.fromEntries(
      Object.keys(answers).map((event) => [event, [{ hooks: [handler(event)] }]]),
    ),
    close: () => server.close().closeAllConnections(),
  };
}
