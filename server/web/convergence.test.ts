import { setImmediate as nextTurn } from 'node:timers/promises';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import * as mcp from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { CLOSE_REVOKED } from '@/lib/contract/connection';
import { makeScratch } from '@/test/cli';
import { openSocket } from '@/test/socket';
import { chance } from '@/test/sturdy/chance';
import { staticPages } from './static-pages';
import { startWebServer } from './web-server';

const URIS = ['brain://graph', 'brain://state'] as const;
const STEPS = 400;
const headers = { authorization: 'Bearer owner' };

/** A web server in front of an engine whose views are set by the test. */
async function serveViews() {
  const texts = new Map<string, string | undefined>();
  const engines = new Set<Server>();
  async function attach(_principal: unknown, transport: Parameters<Server['connect']>[0]) {
    const capabilities = { resources: { subscribe: true } };
    const engine = new Server({ name: 'views', version: '0' }, { capabilities });
    engine.setRequestHandler(mcp.SubscribeRequestSchema, () => ({}));
    engine.setRequestHandler(mcp.UnsubscribeRequestSchema, () => ({}));
    engine.setRequestHandler(mcp.ReadResourceRequestSchema, ({ params: { uri } }) => {
      const text = texts.get(uri);
      if (text === undefined) throw new Error('This view cannot be read now.');
      return { contents: [{ uri, text }] };
    });
    engine.onclose = () => engines.delete(engine);
    await engine.connect(transport);
    engines.add(engine);
  }
  const { dir, remove } = makeScratch();
  const server = await startWebServer({
    attach,
    async connect(principal) {
      const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
      await attach(principal, serverEnd);
      return clientEnd;
    },
    host: '127.0.0.1',
    port: 0,
    pages: staticPages(dir),
    credentials: () => [{ token: 'owner', principal: { kind: 'owner' } }],
  });
  onTestFinished(() => server.close().finally(remove));
  return {
    url: `http://127.0.0.1:${server.port}`,
    texts,
    engines,
    set(uri: string, data: unknown) {
      texts.set(uri, JSON.stringify(data));
      for (const engine of engines) void engine.sendResourceUpdated({ uri });
    },
  };
}

/** The page's own client, on a line that holds each message back until the test lets it through. */
async function openPage(url: string) {
  const lines: Line[] = [];
  class Line {
    static OPEN = WebSocket.OPEN;
    readonly held: string[] = [];
    readonly socket: WebSocket;
    onopen?: () => void;
    onmessage?: (event: { data: string }) => void;
    onclose?: (event: { code: number }) => void;

    constructor(address: string) {
      lines.push(this);
      this.socket = new WebSocket(address, { headers })
        .on('open', () => this.onopen?.())
        .on('message', (data) => this.held.push(data.toString()))
        .on('close', (code) => this.onclose?.({ code }))
        .on('error', () => {});
    }
    get readyState() {
      return this.socket.readyState;
    }
    send = (text: string) => this.socket.send(text);
    close = () => this.socket.terminate();
  }
  vi.resetModules();
  vi.stubGlobal('WebSocket', Line);
  vi.stubGlobal('document', new EventTarget());
  vi.stubGlobal('window', Object.assign(new EventTarget(), { location: new URL(url) }));
  const subscriptions = await import('@/lib/client/subscriptions');
  // A page whose link is revoked does not try to come back after the test.
  onTestFinished(() => {
    subscriptions.reconnectNow();
    lines.at(-1)?.onclose?.({ code: CLOSE_REVOKED });
    vi.unstubAllGlobals();
  });
  const received: string[] = [];
  return {
    ...subscriptions,
    ...(await import('@/lib/client/stores')),
    lines,
    received,
    letThrough(count = Infinity) {
      const line = lines.at(-1);
      for (const data of line?.held.splice(0, count) ?? []) {
        received.push(JSON.parse(data).type);
        line?.onmessage?.({ data });
      }
    },
  };
}

test.each([1, 2, 3])('a page converges through lost connections, seed %i', async (seed) => {
  const { below, pick } = chance(seed);
  const { url, texts, engines, set } = await serveViews();
  const page = await openPage(url);
  const shown = (uri: string) => JSON.stringify(page.useViewStore.getState().views[uri]?.data);

  const lists = new Map(URIS.map((uri) => [uri, [] as { id: number; note?: string }[]]));
  const published = new Set<string | undefined>([undefined]);
  function change(uri: (typeof URIS)[number], step: number) {
    const list = lists.get(uri) ?? [];
    const added = Array.from({ length: below(4) }, () => ({
      id: below(50),
      note: pick([undefined, 'a', 'b']),
    }));
    list.splice(below(list.length + 1), below(3), ...added);
    set(uri, { uri, step, list });
    published.add(texts.get(uri));
  }
  // Not only the end is right: the page never shows a view that the engine did not have.
  const invented: string[] = [];
  page.useViewStore.subscribe(() =>
    invented.push(...URIS.map(shown).filter((text) => !published.has(text))),
  );

  const readers = new Map(URIS.map((uri) => [uri, page.subscribe(uri)]));
  async function settle(step: number) {
    for (const uri of URIS) change(uri, step);
    await vi.waitFor(
      () => {
        page.reconnectNow();
        page.letThrough();
        expect(URIS.map(shown)).toEqual(URIS.map((uri) => texts.get(uri)));
        expect(page.useConnection.getState().status).toBe('live');
      },
      { interval: 2, timeout: 10_000 },
    );
  }

  for (let step = 0; step < STEPS; step++) {
    if (step % 40 === 0) await settle(step);
    const uri = pick(URIS);
    const roll = below(100);
    if (roll < 55) change(uri, step);
    else if (roll < 82) page.letThrough(1 + below(4));
    else if (roll < 92) {
      readers.get(uri)?.();
      await Promise.resolve();
      readers.set(uri, page.subscribe(uri));
    } else if (roll < 96) set(uri, undefined);
    else if (roll < 99) page.lines.at(-1)?.close();
    else for (const engine of engines) await engine.close();
    page.reconnectNow();
    await nextTurn();
  }
  await settle(STEPS);

  expect(invented).toEqual([]);
  expect(page.lines.length).toBeGreaterThan(1);
  expect(new Set(page.received)).toEqual(new Set(['heartbeat', 'view', 'patch', 'error']));
});

test('of two sockets on one view, only the one that asks gets patches', async () => {
  const { url, set } = await serveViews();
  const [uri] = URIS;
  set(uri, { kept: 1, changed: 1 });
  const plain = await openSocket(`${url}/ws`, headers);
  const asking = await openSocket(`${url}/ws`, headers);
  const types = () => [plain, asking].map(({ latest }) => latest(uri)?.type);
  plain.subscribe(uri);
  asking.socket.send(JSON.stringify({ type: 'subscribe', uri, patches: true }));
  await expect.poll(types).toEqual(['view', 'view']);

  set(uri, { kept: 1, changed: 2 });
  await expect
    .poll(() => [plain.latest(uri), asking.latest(uri)])
    .toEqual([
      { type: 'view', uri, data: { kept: 1, changed: 2 } },
      { type: 'patch', uri, patch: { fields: { changed: { to: 2 } } } },
    ]);
});
