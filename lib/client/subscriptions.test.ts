import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CLOSE_REVOKED, HEARTBEAT_MS } from '@/lib/contract/connection';
import type { ClientMessage, ServerMessage } from '@/lib/contract/socket';

const STATE = 'brain://state';
const OVERVIEW = 'brain://overview';

let sockets: FakeSocket[];

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent: ClientMessage[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;

  constructor(readonly url: string) {
    sockets.push(this);
  }
  send(text: string) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }
  accept() {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
  }
  deliver(message: ServerMessage) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
}

const latest = () => sockets.at(-1)!;

beforeEach(() => {
  sockets = [];
  vi.resetModules();
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', FakeSocket);
  vi.stubGlobal('document', new EventTarget());
  vi.stubGlobal(
    'window',
    Object.assign(new EventTarget(), { location: new URL('http://127.0.0.1/') }),
  );
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function connected() {
  const { subscribe } = await import('./subscriptions');
  const { useConnection, useViewStore } = await import('./stores');
  const release = subscribe(STATE);
  latest().accept();
  latest().deliver({ type: 'view', uri: STATE, data: 'first' });
  const status = () => useConnection.getState().status;
  const views = () => useViewStore.getState().views;
  return { subscribe, release, status, views, stores: [useConnection, useViewStore] };
}

test('readers share one subscription, which ends with the last of them', async () => {
  const { subscribe, release, views } = await connected();
  subscribe(STATE)();
  await Promise.resolve();
  expect(views()[STATE]?.data).toBe('first');
  release();
  await Promise.resolve();
  expect(latest().sent.map(({ type }) => type)).toEqual(['subscribe', 'unsubscribe']);
  expect(views()).toEqual({});
});

test('a heartbeat wakes no store', async () => {
  const listener = vi.fn();
  for (const store of (await connected()).stores) store.subscribe(listener);
  latest().deliver({ type: 'heartbeat', now: 1 });
  expect(listener).not.toHaveBeenCalled();
});

test('after a silence, the page is stale until its views have come again', async () => {
  const { status, views } = await connected();
  vi.advanceTimersByTime(4 * HEARTBEAT_MS);
  latest().accept();
  latest().deliver({ type: 'heartbeat', now: 1 });
  expect([status(), views()[STATE]?.data]).toEqual(['stale', 'first']);
  latest().deliver({ type: 'view', uri: STATE, data: 'second' });
  expect([status(), views()[STATE]?.data]).toEqual(['live', 'second']);
});

test('a preview drops the owner’s data and ignores the owner’s socket', async () => {
  const { views } = await connected();
  const owners = latest();
  window.location.search = '?as=anything&tier=free';
  window.dispatchEvent(new Event('popstate'));
  owners.deliver({ type: 'view', uri: STATE, data: 'late' });
  expect(views()).toEqual({});
  expect(latest().url).toBe('ws://127.0.0.1/ws?as=fork&tier=free');
});

test('all data goes when the server names another principal', async () => {
  const { subscribe, views } = await connected();
  subscribe(OVERVIEW);
  latest().deliver({ type: 'view', uri: OVERVIEW, data: { principal: 'owner' } });
  latest().deliver({ type: 'view', uri: OVERVIEW, data: { principal: 'fork:guest' } });
  expect(views()).toEqual({});
});

test('a revoked link keeps no data and does not retry', async () => {
  const { status, views } = await connected();
  latest().onclose?.({ code: CLOSE_REVOKED });
  vi.advanceTimersByTime(60_000);
  expect([status(), views(), sockets.length]).toEqual(['revoked', {}, 1]);
});

test('a refused upgrade with a bad cookie means signed out', async () => {
  const { status } = await connected();
  vi.stubGlobal('fetch', async () => ({ status: 401 }));
  vi.advanceTimersByTime(4 * HEARTBEAT_MS);
  await latest().onclose?.({ code: 1006 });
  expect(status()).toBe('signed-out');
});
