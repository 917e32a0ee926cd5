import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { serveCli } from '../cli';
import { openSocket } from '../socket';

export const tokenOf = (link) => new URL(link).searchParams.get('token');

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The built server on `brain`, reached as the owner's browser reaches it. */
export async function serveBrain(brain, { args = [], ...options } = {}) {
  const server = await serveCli([brain.dir, ...args], { home: brain.at('../home'), ...options });
  onTestFinished(() => server.stop('SIGKILL'));
  const headers = { authorization: `Bearer ${tokenOf(server.links.owner)}` };
  let page;

  async function connect() {
    const opened = await openSocket(`${server.url}/ws`, headers);
    onTestFinished(() => opened.socket.terminate());
    return opened;
  }

  /** The view as the open page has it now, or its failure. */
  async function view(name) {
    const uri = `brain://${name}`;
    page ??= await connect();
    if (!page.latest(uri)) page.subscribe(uri);
    while (!page.latest(uri)) {
      const closed = await Promise.race([
        new Promise((resolve) => page.socket.once('message', () => resolve(false))),
        page.closed,
      ]);
      if (closed) throw new Error(`The socket closed on ${uri}: ${(await server.stop()).stderr}`);
    }
    return page.latest(uri).data ?? page.latest(uri);
  }

  async function write(request) {
    const response = await fetch(`${server.url}/api/write`, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: typeof request === 'string' ? request : JSON.stringify(request),
    });
    return response.json();
  }

  return { ...server, connect, view, write };
}
