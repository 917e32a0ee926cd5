// All in English: a model or a program reads it.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import packageJson from '@/package.json';
import { servePrompts } from './prompts';

const INSTRUCTIONS =
  'This is a CORTEX brain. Call brain_boot first, and stop if it answers "halted". Resources under brain:// are live JSON views, and brain_write is the only tool that changes anything. The prompt "work" explains how to take workflow tasks. Never write a credential: it suspends you.';

/** The MCP server of one connection, still without its views and tools. */
export function createServer(): Server {
  const server = new Server(
    { name: 'cosmos', version: packageJson.version },
    {
      capabilities: { tools: {}, prompts: {}, resources: { subscribe: true } },
      instructions: INSTRUCTIONS,
    },
  );
  servePrompts(server);
  return server;
}
