import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Outage, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { encodeNarrowing, NARROWING_HEADER } from './narrowing-header';

export interface EngineAddress {
  url: URL;
  key?: string;
}

export interface Line {
  client: Client;
  kind: 'cosmos' | 'stock';
  hangUp(): Promise<void>;
}

export const ANSWER_MS = 5000;
const GOODBYE_MS = 1000;

/** A stream that broke has lost notifications, so it is reported instead of being resumed. */
const NO_RESUMING = {
  maxRetries: 0,
  initialReconnectionDelay: 0,
  maxReconnectionDelay: 0,
  reconnectionDelayGrowFactor: 1,
};

export function silence(url: URL): Outage {
  return new Outage(say('mcp.engine-unreachable', { host: url.host }));
}

/** Only the status is used: the body of an error may quote the request, key included. */
function refusalOf({ url, key }: EngineAddress, status: number): Refusal {
  const { host } = url;
  if (status === 413)
    return new Refusal('too_large', say('mcp.engine-request-too-large', { host }));
  if (status === 401) {
    return new Outage(say('mcp.engine-wants-key', { host, hasKey: !!key }));
  }
  if (status === 403) {
    return new Outage(say('mcp.engine-key-refused', { host }));
  }
  if (status < 400) {
    return new Outage(say('mcp.engine-redirects', { host }));
  }
  return new Outage(
    say('mcp.engine-http-error', {
      host,
      status,
    }),
  );
}

/** Waits for `work`, but for no longer than `ms`. */
function within(ms: number, work: Promise<unknown>): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise((_, reject) => (timer = setTimeout(reject, ms)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Opens one MCP session on another machine, as `principal` at most. Fails with an `Outage`. */
export async function dial(address: EngineAddress, principal: Principal): Promise<Line> {
  const { url, key } = address;
  const wanted = encodeNarrowing(principal);
  let narrowed = false;
  let onListening = () => {};
  const listening = new Promise<void>((resolve) => (onListening = resolve));

  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers: { [NARROWING_HEADER]: wanted, ...(key && { 'x-api-key': key }) } },
    reconnectionOptions: NO_RESUMING,
    async fetch(target, init) {
      const response = await fetch(target, { ...init, redirect: 'manual' });
      narrowed ||= response.headers.get(NARROWING_HEADER) === wanted;
      if (response.ok && init?.method === 'GET') onListening();
      if (response.ok || (response.status === 405 && init?.method !== 'POST')) return response;
      await response.body?.cancel();
      throw refusalOf(address, response.status);
    },
  });
  const client = new Client({ name: 'cosmos', version: '1' });
  async function hangUp() {
    // An engine that misses the goodbye ends the session when it has been idle.
    await within(GOODBYE_MS, transport.terminateSession()).catch(() => {});
    await client.close();
  }

  try {
    await within(ANSWER_MS, client.connect(transport));
    // Some MCP libraries announce resources for a server that has none, but not subscriptions.
    if (!client.getServerCapabilities()?.resources?.subscribe) {
      return { client, kind: 'stock', hangUp };
    }
    if (!narrowed) {
      throw new Outage(
        say('mcp.engine-viewer-unconfirmed', { host: url.host, narrowingHeader: NARROWING_HEADER }),
      );
    }
    // Until this stream is open, a notification would be dropped.
    await within(ANSWER_MS, listening);
    return { client, kind: 'cosmos', hangUp };
  } catch (error) {
    void hangUp();
    throw error instanceof Outage ? error : silence(url);
  }
}
