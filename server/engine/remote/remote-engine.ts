import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { messageOf } from '@/lib/contract/errors';
import type { Principal } from '@/lib/contract/principal';
import { dial, type EngineAddress } from '@/lib/mcp/dial';
import type { Engine } from '../engine';
import { StockMirror } from '../stock/stock-mirror';
import { stockServer } from '../stock/stock-server';
import { relayTo } from './relay';

export interface RemoteOptions extends EngineAddress {
  /** Told each new problem once, and when it is over. */
  report(message: string): void;
}

const ONLOOKER: Principal = { kind: 'fork', readOnly: true };

/** An engine on another machine, Cosmos or stock. It opens even while that one is down. */
export function openRemoteEngine({ report, ...address }: RemoteOptions): Engine {
  const servers = new Set<Server>();
  let mirror: StockMirror | undefined;
  let problem: string | undefined;
  let closed = false;

  function note(next?: string) {
    // In English: only the terminal shows it.
    if (next !== problem) report(next ?? `The engine at ${address.url.host} answers again.`);
    problem = next;
  }

  async function disconnect() {
    mirror?.close();
    mirror = undefined;
    await Promise.all([...servers].map((server) => server.close()));
  }

  async function reach(principal: Principal) {
    const line = await dial(address, principal).catch((error: unknown) => {
      note(messageOf(error));
      throw error;
    });
    if (line.kind === 'cosmos') {
      note();
      return line;
    }
    void line.hangUp();
    if (!closed) {
      mirror ??= new StockMirror({
        url: address.url,
        dial: () => dial(address, ONLOOKER),
        onRead: note,
        // Clients reconnect by themselves, and then get the relay.
        onReplaced: () => void disconnect(),
      });
    }
    return undefined;
  }

  async function serverFor(principal: Principal): Promise<Server> {
    const line = mirror ? undefined : await reach(principal);
    if (line) return relayTo(line);
    const current = mirror;
    await current?.ready;
    if (closed) throw new Error('Cosmos is stopping.');
    return current && current === mirror ? stockServer(current, principal) : serverFor(principal);
  }

  // A wrong key or address should show in the terminal before anyone opens a page.
  reach(ONLOOKER).then(
    (line) => line?.hangUp(),
    () => {},
  );

  return {
    async attach(principal, transport) {
      const server = await serverFor(principal);
      const { onclose } = server;
      servers.add(server);
      server.onclose = () => {
        servers.delete(server);
        onclose?.();
      };
      await server.connect(transport);
    },
    rescan: async () => mirror?.refresh(),
    async close() {
      closed = true;
      await disconnect();
    },
  };
}
