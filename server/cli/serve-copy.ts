import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { openEngine } from '@/server/engine/engine';
import { listen } from '@/server/web/listen';
import { McpSessions } from '@/server/web/mcp-sessions';
import { stdioOf } from './locations';

async function open(dir: string, home: string, name: string) {
  const engine = await openEngine({ dir, home });
  const sessions = new McpSessions(engine.attach);
  const key = randomUUID();
  const server = createServer((request, response) => {
    if (request.headers['x-api-key'] !== key) return void response.writeHead(401).end();
    sessions
      .handle(request, response, { token: key, principal: { kind: 'agent', name } })
      .catch(() => response.headersSent || response.writeHead(400).end());
  });
  const url = `http://127.0.0.1:${await listen(server, '127.0.0.1', 0)}/mcp`;
  async function close() {
    server.close().closeAllConnections();
    await engine.close();
  }
  return { url, key, close };
}

/** A trial's copy of the brain, for one worker. It is served only if that worker asks for its address. */
export function serveCopy(dir: string, home: string) {
  let opened: ReturnType<typeof open> | undefined;
  return {
    folder: dir,
    mcp: (name: string) => (opened ??= open(dir, home, name)),
    stdio: stdioOf(dir, home),
    close: async () => (await opened?.catch(() => undefined))?.close(),
  };
}
