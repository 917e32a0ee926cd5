import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type RawData, type WebSocket } from 'ws';
import { CLOSE_REVOKED, HEARTBEAT_MS } from '@/lib/contract/connection';
import { limits } from '@/lib/contract/limits';
import { say, type Catalogue } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { clientMessageSchema, type ServerMessage } from '@/lib/contract/socket';
import type { Snapshot } from '@/lib/mcp/view-watch';
import type { ClientPool } from './client-pool';
import { linkId } from './login';
import { viewMessages } from './view-messages';
import { askedCatalogue } from './request-language';

export const MAX_SUBSCRIPTIONS = 256;
const MAX_MESSAGE_BYTES = 64 * 1024;
const PING_MS = 30_000;
const CLOSE_BAD_MESSAGE = 1008;

const encode = (message: ServerMessage) => JSON.stringify(message);

function decode(data: RawData) {
  try {
    return clientMessageSchema.parse(JSON.parse(data.toString()));
  } catch {
    return undefined;
  }
}

function send(socket: WebSocket, text: string) {
  if (socket.readyState !== socket.OPEN) return;
  if (socket.bufferedAmount > limits.socketBacklogBytes) socket.terminate();
  else socket.send(text);
}

/** Heartbeats let the page notice a dead server; pings let the server notice a dead page. */
function keepAlive(socket: WebSocket, link: string) {
  const beat = () => send(socket, encode({ type: 'heartbeat', now: Date.now() }));
  let answered = true;
  const ping = () => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  };
  const timers = [setInterval(beat, HEARTBEAT_MS), setInterval(ping, PING_MS)];
  socket.on('pong', () => (answered = true));
  socket.on('close', () => timers.forEach(clearInterval));
  send(socket, encode({ type: 'heartbeat', now: Date.now(), link }));
}

/** Serves `/ws`: relays each subscribed view from the engine to the browser. */
export class SocketRelay {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  private readonly tokens = new Map<WebSocket, string>();

  constructor(private readonly pool: ClientPool) {}

  accept(request: IncomingMessage, raw: Duplex, head: Buffer, token: string, as: Principal) {
    const catalogue = askedCatalogue(request);
    this.server.handleUpgrade(request, raw, head, (socket) => {
      this.tokens.set(socket, token);
      socket.on('close', () => this.tokens.delete(socket));
      // ws closes the socket itself after a protocol error; unheard, the error would be fatal.
      socket.on('error', () => {});
      keepAlive(socket, linkId(token));
      this.relay(socket, as, catalogue);
    });
  }

  endRevoked(validTokens: Set<string>) {
    for (const [socket, token] of this.tokens) {
      // In English: pages go by the code, and never show the reason.
      if (!validTokens.has(token)) socket.close(CLOSE_REVOKED, 'This link was revoked.');
    }
  }

  close() {
    for (const socket of this.tokens.keys()) socket.terminate();
  }

  private relay(socket: WebSocket, principal: Principal, catalogue: Catalogue) {
    const { client, release } = this.pool.acquire(principal, catalogue);
    const subscriptions = new Map<string, () => void>();

    socket.on('message', (data) => {
      if (socket.readyState !== socket.OPEN) return;
      const message = decode(data);
      if (!message) {
        // In English: for the author of a client.
        return socket.close(
          CLOSE_BAD_MESSAGE,
          'Send {"type": "subscribe" or "unsubscribe", "uri"}.',
        );
      }
      const { type, uri } = message;
      const messageOf = viewMessages(uri, type === 'subscribe' && message.patches);
      const deliver = (snapshot: Snapshot) => send(socket, messageOf(snapshot));
      const stopPrevious = subscriptions.get(uri);
      subscriptions.delete(uri);

      if (type === 'subscribe' && subscriptions.size < MAX_SUBSCRIPTIONS) {
        subscriptions.set(uri, client.watch(uri, deliver));
      } else if (type === 'subscribe') {
        const message = say('web.too-many-subscriptions', { maxSubscriptions: MAX_SUBSCRIPTIONS });
        deliver({ ok: false, code: 'too_large', message: catalogue.word(message) });
      }
      stopPrevious?.();
    });

    socket.on('close', () => {
      for (const stop of subscriptions.values()) stop();
      release();
    });
  }
}
