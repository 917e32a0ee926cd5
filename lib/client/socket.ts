import { CLOSE_REVOKED, HEARTBEAT_MS, LOGIN_CHECK_PATH } from '@/lib/contract/connection';
import type { ClientMessage, ServerMessage } from '@/lib/contract/socket';
import { requestUrl } from './request-url';
import { keepTabLink, storeTabLink, withTabLink } from './tab-link';

const SILENCE_MS = 3 * HEARTBEAT_MS;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

export type Loss = 'lost' | 'signed-out' | 'revoked';

interface SocketEvents {
  onOpen(): void;
  onMessage(message: ServerMessage): void;
  onLoss(loss: Loss): void;
}

export interface Socket {
  /** Dropped while disconnected: `onOpen` is the time to say everything again. */
  send(message: ClientMessage): void;
  retry(): void;
  close(): void;
}

async function isSignedOut(): Promise<boolean> {
  const signal = AbortSignal.timeout(SILENCE_MS);
  const response = await fetch(withTabLink(LOGIN_CHECK_PATH), { cache: 'no-store', signal }).catch(
    () => null,
  );
  return response?.status === 401;
}

/** A WebSocket that treats silence as a loss, and reconnects until its link is refused. */
export function openSocket(path: string, events: SocketEvents): Socket {
  let current: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let attempt = 0;
  const lifetime = new AbortController();
  const { signal } = lifetime;

  function schedule(task: () => void, ms: number) {
    clearTimeout(timer);
    timer = setTimeout(task, ms);
  }

  function drop() {
    attempt += 1;
    clearTimeout(timer);
    if (!current) return;
    current.onopen = current.onmessage = current.onclose = null;
    current.close();
    current = undefined;
  }

  function refuse(loss: Loss) {
    drop();
    storeTabLink(null);
    events.onLoss(loss);
  }

  function lose() {
    drop();
    events.onLoss('lost');
    const delay = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    schedule(connect, delay * (0.75 + Math.random() / 4));
  }

  function connect() {
    drop();
    let opened = false;
    const url = new URL(requestUrl(path), window.location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    current = new WebSocket(url.href);
    schedule(lose, SILENCE_MS);
    current.onopen = () => {
      opened = true;
      events.onOpen();
    };
    current.onmessage = ({ data }: MessageEvent<string>) => {
      failures = 0;
      schedule(lose, SILENCE_MS);
      const message = JSON.parse(data) as ServerMessage;
      if (message.type === 'heartbeat' && message.link) keepTabLink(message.link);
      events.onMessage(message);
    };
    current.onclose = async ({ code }) => {
      if (code === CLOSE_REVOKED) return refuse('revoked');
      if (opened) return lose();
      // A refused upgrade looks like a server that is down, so ask over HTTP which it was.
      const asked = attempt;
      const signedOut = await isSignedOut();
      if (asked !== attempt) return;
      if (signedOut) refuse('signed-out');
      else lose();
    };
  }

  function retry() {
    if (!current) connect();
  }

  window.addEventListener('online', retry, { signal });
  document.addEventListener('visibilitychange', () => document.hidden || retry(), { signal });
  connect();

  return {
    send(message) {
      if (current?.readyState === WebSocket.OPEN) current.send(JSON.stringify(message));
    },
    retry,
    close() {
      lifetime.abort();
      drop();
    },
  };
}
