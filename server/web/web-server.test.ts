import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { CLOSE_REVOKED } from '@/lib/contract/connection';
import { limits } from '@/lib/contract/limits';
import { connectMcp, makeScratch } from '@/test/cli';
import { echoEngine } from '@/test/echo-engine';
import { openSocket } from '@/test/socket';
import type { Credential } from './login';
import { IDLE_MS } from './mcp-sessions';
import { MAX_SUBSCRIPTIONS } from './socket-relay';
import { staticPages } from './static-pages';
import { linkId } from './login';
import { startWebServer } from './web-server';

type HeaderSet = Record<string, string>;
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const owner = bearer('owner');
const uri = 'brain://graph';

let credentials: Credential[];
let engine: ReturnType<typeof echoEngine>;
let port: number;
let url: string;

beforeEach(async () => {
  const { dir, remove } = makeScratch();
  mkdirSync(path.join(dir, 'out/_next/static'), { recursive: true });
  writeFileSync(path.join(dir, 'outside.txt'), 'OUTSIDE');
  for (const name of ['index.html', 'state.html', '404.html', '_next/static/a.js']) {
    writeFileSync(path.join(dir, 'out', name), '<script>go()</script>');
  }
  credentials = (['owner', 'fork', 'agent'] as const).map((kind) => ({
    token: kind,
    principal: { kind, readOnly: true },
  }));
  engine = echoEngine();
  const server = await startWebServer({
    ...engine,
    host: '127.0.0.1',
    port: 0,
    publicUrl: new URL('https://cosmos.example'),
    pages: staticPages(path.join(dir, 'out')),
    credentials: () => credentials,
  });
  port = server.port;
  url = `http://127.0.0.1:${port}`;
  return () => server.close().finally(remove);
});
afterEach(() => vi.useRealTimers());

/** Unlike fetch, this sends the path and the Host header exactly as given. */
async function call(route: string, extra: HeaderSet = {}, body = '{}') {
  const [method, path] = route.split(' ');
  const headers = { 'content-type': 'application/json', ...extra };
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request({ host: '127.0.0.1', port, method, path, headers }, resolve)
      .on('error', reject)
      .end(method === 'POST' ? body : undefined),
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function logIn(token: string) {
  const { headers } = await call(`GET /?token=${token}`);
  return { cookie: headers['set-cookie']?.[0]?.split(';')[0] ?? '' };
}

describe('who gets in', () => {
  const pages = ['GET /', 'GET /state', 'GET /_next/static/a.js', 'GET /nope', 'GET /api/login'];
  const routes = [...pages, 'POST /api/write', 'POST /mcp', 'GET /mcp', 'DELETE /mcp', 'OPTIONS /'];

  test.each<[string, number, () => HeaderSet]>([
    ['an anonymous caller', 401, () => ({})],
    ['a wrong token', 401, () => bearer('wrong')],
    ['a token posing as a cookie', 401, () => ({ cookie: `cosmos_${port}=owner` })],
    ['a foreign origin', 403, () => ({ ...owner, origin: 'http://other.example' })],
    ['an origin on another port', 403, () => ({ ...owner, origin: 'http://127.0.0.1:1' })],
    ['an opaque origin', 403, () => ({ ...owner, origin: 'null' })],
    ['a foreign host', 403, () => ({ ...owner, host: `localhost.other.example:${port}` })],
  ])('every route and the socket refuse %s', async (_name, status, headers) => {
    for (const route of routes) expect((await call(route, headers())).status, route).toBe(status);
    await expect(openSocket(`${url}/ws`, headers())).rejects.toThrow(String(status));
  });

  test('agent keys work on /mcp only, and cookies everywhere else', async () => {
    for (const route of [...pages, 'POST /api/write', 'GET /?token=agent']) {
      expect((await call(route, bearer('agent'))).status, route).toBe(401);
    }
    await expect(openSocket(`${url}/ws`, bearer('agent'))).rejects.toThrow('401');
    expect((await call('POST /mcp', await logIn('owner'))).status).toBe(401);
  });

  test('a link becomes a cookie and leaves the address', async () => {
    const { headers } = await call('GET //state?claim=a&token=owner');
    expect(headers.location).toBe('/state?claim=a');
    expect(headers['set-cookie']?.[0]).toMatch(RegExp(`^cosmos_${port}=.*HttpOnly; SameSite=Lax`));
    const cookie = await logIn('owner');
    expect((await call('GET /api/login', { ...cookie, origin: url })).status).toBe(204);
    expect((await call('GET /?token=wrong', cookie)).status).toBe(401);
  });

  test("a link's id works only with that link's cookie", async () => {
    const check = async (token: string, headers: HeaderSet) =>
      (await call(`GET /api/login?link=${linkId(token)}`, headers)).status;
    const fork = await logIn('fork');
    expect([await check('fork', fork), await check('owner', fork)]).toEqual([204, 401]);

    // The browser has only the one cookie that earlier versions set.
    const { headers } = await call('GET /?token=fork', await logIn('owner'));
    const both = { cookie: headers['set-cookie']?.map((each) => each.split(';')[0]).join('; ') };
    expect([await check('fork', both), await check('owner', both)]).toEqual([204, 204]);
  });

  test('the public URL is allowed, with a Secure cookie', async () => {
    const proxied = { host: 'cosmos.example', origin: 'https://cosmos.example' };
    expect((await call('GET /?token=fork', proxied)).headers['set-cookie']?.[0]).toMatch('Secure');
  });

  test('revoking ends cookies, sockets and MCP sessions', async () => {
    const cookie = await logIn('fork');
    const { closed } = await openSocket(`${url}/ws`, cookie);
    const client = await connectMcp({ url: `${url}/mcp`, key: 'fork' });
    credentials = credentials.filter(({ token }) => token !== 'fork');
    expect((await call('GET /', cookie)).status).toBe(401);
    expect(await closed).toBe(CLOSE_REVOKED);
    await expect.poll(() => engine.servers.size).toBe(0);
    await client.close();
  });

  test('an MCP session belongs to its key, and ends when idle', async () => {
    const client = await connectMcp({ url: `${url}/mcp`, key: 'owner' });
    const session = { 'mcp-session-id': client.transport?.sessionId ?? '' };
    expect((await call('DELETE /mcp', { ...bearer('fork'), ...session })).status).toBe(404);
    await client.ping();
    await client.close();
    vi.useFakeTimers({ toFake: ['Date'] });
    await expect.poll(() => (vi.setSystemTime(Date.now() + IDLE_MS), engine.servers.size)).toBe(0);
  });

  test.each([
    ['owner', { kind: 'fork', name: 'preview', previewTier: 'pro', readOnly: true }],
    ['fork', { kind: 'fork', readOnly: true }],
  ])('a preview asked for by the %s never widens access', async (token, principal) => {
    const { subscribe, latest } = await openSocket(`${url}/ws?as=fork&tier=pro`, bearer(token));
    subscribe(uri);
    await expect
      .poll(() => latest(uri))
      .toEqual({ type: 'view', uri, data: { principal, value: 'first' } });
    const { body } = await call('POST /api/write?as=fork&tier=pro', bearer(token));
    expect(JSON.parse(body)).toEqual({ ok: true, principal });
  });
});

describe('static files', () => {
  test('a page allows its own inline scripts only, and assets are cached', async () => {
    const hash = createHash('sha256').update('go()').digest('base64');
    const { headers } = await call('GET /state', owner);
    expect(headers['content-security-policy']).toContain(`script-src 'self' 'sha256-${hash}';`);
    const asset = await call('GET /_next/static/a.js', { ...owner, 'accept-encoding': 'gzip' });
    expect(asset.headers['cache-control']).toContain('immutable');
    expect(asset.headers['content-encoding']).toBe('gzip');
  });

  test('the address of a page loses a closing slash, and no other is sent on', async () => {
    expect(await call('GET /state/?offset=5', owner)).toMatchObject({
      status: 308,
      headers: { location: '/state?offset=5' },
    });
    expect((await call('GET /', owner)).status).toBe(200);
    expect((await call('GET /nope/', owner)).status).toBe(404);
  });

  test.each(['/../', '/%2e%2e/', '/..%2f', '/..%5c', '/%00', '/%'])(
    'the prefix %s reaches nothing outside the export',
    async (prefix) => {
      const { status, body } = await call(`GET ${prefix}outside.txt`, owner);
      expect([400, 404]).toContain(status);
      expect(body).not.toContain('OUTSIDE');
    },
  );
});

describe('limits and bad input', () => {
  test.each(['POST /api/write', 'POST /mcp'])('%s refuses a large body', async (route) => {
    for (const framing of [{}, { 'transfer-encoding': 'chunked' }] as HeaderSet[]) {
      const answer = await call(route, { ...owner, ...framing }, ' '.repeat(limits.fileBytes + 1));
      expect(answer).toMatchObject({ status: 413, body: expect.stringContaining('2 MiB') });
    }
  });

  test.each([
    ['{', 400],
    ['[]', 400],
    ['{"revision":"old"}', 409],
  ])('the write %s gets %i', async (body, status) => {
    expect((await call('POST /api/write', owner, body)).status).toBe(status);
  });

  test('a malformed message or too many views affect that socket alone', async () => {
    const { socket, closed, subscribe, latest } = await openSocket(`${url}/ws`, owner);
    for (let index = 0; index < MAX_SUBSCRIPTIONS; index++) subscribe(`${uri}?n=${index}`);
    subscribe(uri);
    await expect.poll(() => latest(uri)).toMatchObject({ code: 'too_large' });
    socket.send('{');
    expect(await closed).toBe(1008);
    expect((await call('GET /', owner)).status).toBe(200);
  });

  test('a socket that does not read is dropped', async () => {
    const { socket, subscribe, latest } = await openSocket(`${url}/ws`, owner);
    subscribe(uri);
    await expect.poll(() => latest(uri)).toBeDefined();
    socket.pause();
    const grow = () => engine.change(uri, String(engine.state.reads).padEnd(limits.fileBytes));
    await expect.poll(() => grow().then(() => engine.servers.size)).toBe(0);
    socket.terminate();
  });
});
