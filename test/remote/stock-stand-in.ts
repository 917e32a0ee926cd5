import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';
import { agentFile } from '../small-brain';

export const STOCK_KEY = 'stand-in-key';

/** Answers as CORTEX's own server does: tools alone, in prose, with failures as ordinary text. */
export async function startStockStandIn() {
  const state = {
    agents: {
      orchestrator: agentFile('kernel', { sends: ['*'], receives: ['*'], body: 'zzkernel' }),
      debug: agentFile('project', { sends: ['orchestrator', 'review'], body: 'Bisect first.' }),
      review: agentFile('project', { receives: ['orchestrator', 'human', 'debug'] }),
      zzpersonal: agentFile('personal', { sends: ['debug'] }),
    } as Record<string, string>,
    focus: '# Focus\n\nShip the shop.\n',
    /** Replaces an answer, by tool or by agent. */
    failures: {} as Record<string, string>,
    calls: new Set<string>(),
  };

  function agents(name = '') {
    if (name) return state.failures[name] ?? state.agents[name] ?? `Agent introuvable : ${name}`;
    const rows = Object.keys(state.agents).map((id) => `| ${id} | active |`);
    return ['# Agents', '', '| Nom | Status |', '|-----|--------|', ...rows].join('\n');
  }

  function mcpServer() {
    const server = new McpServer({ name: 'brain', version: '1' });
    const tools = {
      brain_agents: agents,
      brain_focus: () => state.focus,
      brain_search: () => '## KERNEL.md\n\nzzkernel',
      brain_boot: () => 'zzkernel',
      brain_write: () => '{"ok": true}',
    };
    for (const [tool, answer] of Object.entries(tools)) {
      server.registerTool(tool, { inputSchema: { name: z.string().optional() } }, ({ name }) => {
        state.calls.add(tool);
        return { content: [{ type: 'text', text: state.failures[tool] ?? answer(name) }] };
      });
    }
    return server;
  }

  const http = createServer(async (request, response) => {
    if (request.headers['x-api-key'] !== STOCK_KEY) return void response.writeHead(401).end();
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await mcpServer().connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');

  return {
    state,
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    stop() {
      http.close();
      http.closeAllConnections();
    },
  };
}
