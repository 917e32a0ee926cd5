import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import packageJson from '@/package.json';
import { servePrompts } from './prompts';

/** The MCP server of one connection, still without its views and tools. */
export function createServer(): Server {
  const server = new Server(
    { name: 'cosmos', version: packageJson.version },
    { capabilities: { tools: {}, prompts: {}, resources: { subscribe: true } } },
  );
  servePrompts(server);
  return server;
}
