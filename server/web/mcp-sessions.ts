import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { isInitializeRequest } from '@modelcontextprotocol/sdk/types.js';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { narrow } from '@/lib/contract/narrow';
import type { Principal } from '@/lib/contract/principal';
import { decodeNarrowing, NARROWING_HEADER } from '@/lib/mcp/narrowing-header';
import type { Credential } from './login';
import { readJsonBody, requireMethod } from './respond';

export type Attach = (principal: Principal, transport: Transport) => Promise<unknown>;

export const IDLE_MS = 60 * 60 * 1000;
const MAX_SESSIONS_PER_KEY = 256;

interface Session {
  transport: StreamableHTTPServerTransport;
  token: string;
  openRequests: number;
  usedAt: number;
}

function narrowed(request: IncomingMessage, response: ServerResponse, key: Credential): Credential {
  const header = request.headers[NARROWING_HEADER]?.toString();
  if (header === undefined) return key;
  const principal = narrow(key.principal, decodeNarrowing(header));
  response.setHeader(NARROWING_HEADER, header);
  return { ...key, principal };
}

/** Serves `/mcp`. It is stateful because stateless HTTP delivers no notifications. */
export class McpSessions {
  private readonly sessions = new Map<string, Session>();

  constructor(private readonly attach: Attach) {}

  async handle(request: IncomingMessage, response: ServerResponse, credential: Credential) {
    requireMethod(request, 'GET', 'POST', 'DELETE');
    const body = request.method === 'POST' ? await readJsonBody(request) : undefined;
    const id = request.headers['mcp-session-id']?.toString();
    const session = id
      ? this.sessions.get(id)
      : await this.open(body, narrowed(request, response, credential));
    if (session?.token !== credential.token) {
      throw new Refusal('not_found', say('web.mcp-session-ended'));
    }

    session.openRequests += 1;
    response.once('close', () => {
      session.openRequests -= 1;
      session.usedAt = Date.now();
      if (!session.transport.sessionId) void session.transport.close();
    });
    await session.transport.handleRequest(request, response, body);
  }

  endRevokedAndIdle(validTokens: Set<string>) {
    for (const { token, openRequests, usedAt, transport } of this.sessions.values()) {
      const idle = openRequests === 0 && Date.now() - usedAt > IDLE_MS;
      if (idle || !validTokens.has(token)) void transport.close();
    }
  }

  async close() {
    await Promise.all([...this.sessions.values()].map(({ transport }) => transport.close()));
  }

  private async open(body: unknown, { token, principal }: Credential): Promise<Session> {
    if (!isInitializeRequest(body)) {
      throw new Refusal('invalid', say('web.mcp-session-required'));
    }
    await this.makeRoom(token);
    const id = randomUUID();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session = { transport, token, openRequests: 0, usedAt: Date.now() };
    transport.onclose = () => this.sessions.delete(id);
    await this.attach(principal, transport);
    this.sessions.set(id, session);
    return session;
  }

  /** Most clients never end their session, so the one unused for longest gives way. */
  private async makeRoom(token: string) {
    const own = [...this.sessions.values()].filter((session) => session.token === token);
    if (own.length < MAX_SESSIONS_PER_KEY) return;
    own.sort((a, b) => a.openRequests - b.openRequests || a.usedAt - b.usedAt);
    await own[0]?.transport.close();
  }
}
