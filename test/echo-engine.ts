import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import * as mcp from '@modelcontextprotocol/sdk/types.js';
import type { Principal } from '@/lib/contract/principal';

/** An MCP server that tells each caller who it is, for testing what sits in front of the engine. */
export function echoEngine() {
  const servers = new Set<Server>();
  const subscriptions = new Set<string>();
  const state = { value: 'first', reads: 0 };

  async function attach(principal: Principal, transport: Transport) {
    const capabilities = { resources: { subscribe: true }, tools: {} };
    const server = new Server({ name: 'echo', version: '0' }, { capabilities });
    server.setRequestHandler(mcp.SubscribeRequestSchema, ({ params }) => {
      subscriptions.add(params.uri);
      return {};
    });
    server.setRequestHandler(mcp.UnsubscribeRequestSchema, ({ params }) => {
      subscriptions.delete(params.uri);
      return {};
    });
    server.setRequestHandler(mcp.ReadResourceRequestSchema, ({ params: { uri } }) => {
      state.reads += 1;
      if (uri === 'brain://crash') throw new Error('/private/path');
      return { contents: [{ uri, text: JSON.stringify({ principal, value: state.value }) }] };
    });
    server.setRequestHandler(mcp.CallToolRequestSchema, ({ params }) => ({
      content: [],
      structuredContent: params.arguments?.revision
        ? { ok: false, code: 'conflict', message: 'Reload.' }
        : { ok: true, principal },
    }));
    server.onclose = () => servers.delete(server);
    servers.add(server);
    await server.connect(transport);
  }

  return {
    servers,
    subscriptions,
    state,
    attach,
    async connect(principal: Principal) {
      const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
      await attach(principal, serverEnd);
      return clientEnd;
    },
    async change(uri: string, value: string) {
      state.value = value;
      await Promise.all([...servers].map((server) => server.sendResourceUpdated({ uri })));
    },
  };
}
