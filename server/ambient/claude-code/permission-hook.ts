import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { messageOf } from '@/lib/contract/errors';
import type { ToolInput } from './tool-call';

// All in English: Claude Code reads it.

/** Three weeks, which is about the longest that a timer can be set for. Then the tool is denied. */
const TIMEOUT_SECONDS = 21 * 86_400;
/** White space before the answer keeps the connection from looking idle. */
const SIGN_OF_LIFE_MS = 20_000;

const requestSchema = z.object({
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
});

export type Decision = { behavior: 'allow' } | { behavior: 'deny'; message: string };

/** `gone` fires when Claude Code no longer waits for the answer. */
type Decide = (tool: string, input: ToolInput, gone: AbortSignal) => Promise<Decision>;

async function answer(request: IncomingMessage, response: ServerResponse, decide: Decide) {
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  response.writeHead(200, { 'content-type': 'application/json' });
  const signs = setInterval(() => response.write(' '), SIGN_OF_LIFE_MS);
  let decision: Decision;
  try {
    const asked = requestSchema.parse(await json(request));
    decision = await decide(asked.tool_name, asked.tool_input, gone.signal);
  } catch (error) {
    decision = { behavior: 'deny', message: `Cosmos could not ask for this: ${messageOf(error)}` };
  }
  clearInterval(signs);
  response.end(
    JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } }),
  );
}

/**
 * Takes the PermissionRequest hook of one process, on loopback. The secret lets a caller ask, and
 * nothing here lets one answer. Without an answer, `claude -p` denies the tool.
 */
export async function openPermissionHook(decide: Decide) {
  const secret = randomUUID();
  const server = createServer((request, response) => {
    if (request.headers['x-api-key'] === secret) void answer(request, response, decide);
    else response.writeHead(401).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const handler = {
    type: 'http',
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/permission`,
    headers: { 'x-api-key': secret },
    timeout: TIMEOUT_SECONDS,
  };
  return {
    settings: { hooks: { PermissionRequest: [{ hooks: [handler] }] } },
    close: () => server.close().closeAllConnections(),
  };
}
