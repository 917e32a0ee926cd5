import { createServer, STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { LOGIN_CHECK_PATH } from '@/lib/contract/connection';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { HOOK_PATH } from '@/lib/contract/hook';
import { IMAGE_PATH } from '@/lib/contract/images';
import { say } from '@/lib/contract/message';
import { checkNesting } from '@/lib/contract/parse';
import type { Principal } from '@/lib/contract/principal';
import { checkHostAndOrigin, type Exposure } from './allowed-hosts';
import { ClientPool } from './client-pool';
import { baseHeaders } from './content-policy';
import { handleHook } from './hook-route';
import { hostRoutes, type HostHandlers } from './host-routes';
import { handleImage } from './image-route';
import { listen } from './listen';
import { Login, principalFor, type Credential } from './login';
import { loginPage } from './login-page';
import { McpSessions, type Attach } from './mcp-sessions';
import { answerCatalogue, askedCatalogue, pageCatalogue } from './request-language';
import {
  HttpRefusal,
  readJsonBody,
  requireMethod,
  sendJson,
  statusOf,
  statusOfCode,
} from './respond';
import { SocketRelay } from './socket-relay';
import type { Pages } from './static-pages';

export interface WebServerOptions extends Exposure, HostHandlers {
  port: number;
  pages: Pages;
  /** Asked on every request and twice a second, so that a revocation takes effect at once. */
  credentials(): Credential[];
  connect(principal: Principal): Promise<Transport>;
  attach: Attach;
}

const SWEEP_MS = 500;

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  console.error(`cosmos: a request failed: ${messageOf(error)}`);
  return new HttpRefusal(500, 'unavailable', say('web.internal-error'));
}

function refuse(request: IncomingMessage, response: ServerResponse, refusal: Refusal) {
  if (response.headersSent) return void response.destroy();
  const status = statusOf(refusal);
  if (refusal instanceof HttpRefusal) response.setHeaders(new Headers(refusal.headers));
  if (status === 401 && request.headers.accept?.includes('text/html')) {
    const catalogue = pageCatalogue(request);
    response
      .writeHead(status, { 'content-type': 'text/html; charset=utf-8' })
      .end(catalogue.translate(() => loginPage(catalogue.language)));
  } else {
    sendJson(response, status, refusal.toFailure());
  }
}

export async function startWebServer(options: WebServerOptions) {
  const { pages } = options;
  const login = new Login(options.credentials, options.publicUrl);
  const pool = new ClientPool(options.connect);
  const sockets = new SocketRelay(pool);
  const sessions = new McpSessions(options.attach);
  const forHost = hostRoutes(options);

  function admit(request: IncomingMessage): URL {
    checkHostAndOrigin(request, options);
    if (!request.url?.startsWith('/')) throw new Refusal('invalid', say('web.path-required'));
    return new URL(`http://cosmos${request.url}`);
  }

  async function write(request: IncomingMessage, args: unknown, caller: Principal) {
    if (typeof args !== 'object' || args === null || Array.isArray(args)) {
      throw new Refusal('invalid', say('web.write-body-invalid'));
    }
    checkNesting(args);
    const { client, release } = pool.acquire(caller, askedCatalogue(request));
    return client.forwardWrite({ ...args }).finally(release);
  }

  async function route(request: IncomingMessage, response: ServerResponse) {
    const url = admit(request);
    if (url.pathname === '/mcp')
      return sessions.handle(request, response, login.keyHolder(request));
    if (url.pathname === HOOK_PATH)
      return handleHook(request, response, () => login.keyHolder(request).principal, pool);
    if (url.searchParams.has('token') && ['GET', 'HEAD'].includes(request.method ?? '')) {
      return login.exchange(request, response, url);
    }
    if (url.pathname.startsWith('/api/')) login.linkHolder(request, url);
    else login.requireAnyLink(request);
    if (url.pathname === LOGIN_CHECK_PATH) return void response.writeHead(204).end();
    const caller = () => principalFor(login.linkHolder(request, url), url);
    if (url.pathname === IMAGE_PATH)
      return handleImage(request, response, url.searchParams.get('path') ?? '', caller(), pool);
    const asHost = forHost[url.pathname];
    if (!asHost && url.pathname !== '/api/write') return pages.handle(request, response, url);

    requireMethod(request, 'POST');
    const body = await readJsonBody(request);
    // The caller is asked for again, since the link may have been revoked while the body was arriving.
    if (asHost) return sendJson(response, 200, { ok: true, ...(await asHost(body, caller())) });
    const result = await write(request, body, caller());
    sendJson(response, result.ok ? 200 : statusOfCode[result.code], result);
  }

  function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    const url = admit(request);
    const credential = login.linkHolder(request, url);
    if (url.pathname === '/ws') {
      sockets.accept(request, socket, head, credential.token, principalFor(credential, url));
    } else if (pages.upgrade && url.pathname.startsWith('/_next/')) {
      pages.upgrade(request, socket, head);
    } else {
      throw new Refusal('not_found', say('web.socket-path'));
    }
  }

  const server = createServer((request, response) => {
    response.setHeaders(new Headers(baseHeaders));
    route(request, response).catch((error) => refuse(request, response, asRefusal(error)));
  });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    try {
      upgrade(request, socket, head);
    } catch (error) {
      const refusal = asRefusal(error);
      const status = statusOf(refusal);
      // In English: HTTP headers.
      const lines = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, 'Connection: close', ''];
      const body = answerCatalogue(request).translate(() => JSON.stringify(refusal.toFailure()));
      socket.end([...lines, body].join('\r\n'), () => socket.destroy());
    }
  });

  const port = await listen(server, options.host, options.port);
  const sweep = setInterval(() => {
    const validTokens = new Set(options.credentials().map(({ token }) => token));
    sockets.endRevoked(validTokens);
    sessions.endRevokedAndIdle(validTokens);
  }, SWEEP_MS);

  return {
    port,
    async close() {
      clearInterval(sweep);
      server.close();
      sockets.close();
      await sessions.close();
      server.closeAllConnections();
    },
  };
}
