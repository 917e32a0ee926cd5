import { applyPatch } from '@/lib/base/json/patch';
import type { ServerMessage } from '@/lib/contract/socket';
import { viewUri } from '@/lib/contract/uri';
import type { Overview } from '@/lib/contract/views/overview';
import { setServerClock } from './clock';
import { onLocationChange } from './location';
import { previewQuery } from './preview';
import { openSocket, type Loss, type Socket } from './socket';
import { useConnection, useViewStore, type ViewResult } from './stores';

const OVERVIEW = viewUri('overview');

const readers = new Map<string, number>();
/** Views asked for on reconnecting. The page is live again only once all have answered. */
let awaited = new Set<string>();
let socket: Socket | undefined;
let preview = '';
let currentAt: number | null = null;

function forgetEverything() {
  currentAt = null;
  useViewStore.setState(({ epoch }) => ({ views: {}, epoch: epoch + 1 }));
}

/** One link can come to show another view, as when the brain's `kerneluser` is turned off. */
function isAnotherViewer(next: Overview): boolean {
  const known = useViewStore.getState().views[OVERVIEW]?.data as Overview | undefined;
  return known !== undefined && (known.principal !== next.principal || known.view !== next.view);
}

function resultOf(
  message: Extract<ServerMessage, { uri: string }>,
): ViewResult<unknown> | undefined {
  if (message.type === 'view') return { data: message.data, error: undefined };
  if (message.type === 'error')
    return { data: undefined, error: { code: message.code, message: message.message } };
  const before = useViewStore.getState().views[message.uri]?.data;
  // The patch was on its way when the view was dropped and asked for again. The whole view follows.
  if (before === undefined) return undefined;
  return { data: applyPatch(before, message.patch), error: undefined };
}

function receive(message: ServerMessage) {
  if (message.type === 'heartbeat') setServerClock(message.now);
  else if (message.type === 'error' && message.lost) {
    if (!readers.has(message.uri)) return;
    awaited.add(message.uri);
    lose('lost', message.message);
  } else if (readers.has(message.uri)) {
    const { uri } = message;
    const result = resultOf(message);
    if (!result) return;
    if (uri === OVERVIEW && result.data && isAnotherViewer(result.data as Overview)) return start();
    awaited.delete(uri);
    useViewStore.setState(({ views }) => ({ views: { ...views, [uri]: result } }));
  }
  if (awaited.size > 0) return;
  currentAt = Date.now();
  if (useConnection.getState().status !== 'live') {
    useConnection.setState({ status: 'live', currentAt: null });
  }
}

function lose(loss: Loss, cause?: string) {
  const { status } = useConnection.getState();
  if (loss !== 'lost') forgetEverything();
  // A revoked link is refused on every later attempt too; the first reason is the better one.
  if (status === 'revoked') return;
  if (cause !== useConnection.getState().cause) useConnection.setState({ cause });
  const next = loss === 'lost' ? 'stale' : loss;
  if (next !== status) useConnection.setState({ status: next, currentAt });
}

function start() {
  if (socket) {
    socket.close();
    forgetEverything();
    useConnection.setState({ status: 'connecting', currentAt: null });
  }
  preview = previewQuery();
  socket = openSocket(`/ws${preview && `?${preview}`}`, {
    onOpen() {
      awaited = new Set(readers.keys());
      for (const uri of awaited) socket?.send({ type: 'subscribe', uri, patches: true });
    },
    onMessage: receive,
    onLoss: lose,
  });
}

function release(uri: string) {
  const remaining = (readers.get(uri) ?? 1) - 1;
  if (remaining > 0) return void readers.set(uri, remaining);
  readers.delete(uri);
  awaited.delete(uri);
  socket?.send({ type: 'unsubscribe', uri });
  useViewStore.setState(({ views }) => ({
    views: Object.fromEntries(Object.entries(views).filter(([key]) => key !== uri)),
  }));
}

/** Keeps a view in the store until the returned function is called. */
export function subscribe(uri: string): () => void {
  if (!socket) start();
  const count = readers.get(uri) ?? 0;
  readers.set(uri, count + 1);
  if (count === 0) socket?.send({ type: 'subscribe', uri, patches: true });
  // Deferred, so that a view passed from one page to the next is not loaded again.
  return () => queueMicrotask(() => release(uri));
}

export function reconnectNow() {
  socket?.retry();
}

onLocationChange(() => {
  if (socket && previewQuery() !== preview) start();
});
