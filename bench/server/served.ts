import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import type { ServerMessage } from '@/lib/contract/socket';
import { makeScratch, serveCli } from '@/test/cli';
import { generateBrain } from '../brain';

/** The views that every page follows. */
export const SHELL_VIEWS = ['overview', 'notifications'];

export type Served = Awaited<ReturnType<typeof serveBrain>>;

/** The built command, serving a generated brain. */
export async function serveBrain(agents: number) {
  const scratch = makeScratch();
  const dir = join(scratch.dir, 'brain');
  generateBrain(dir, agents);
  const served = await serveFolder(dir, join(scratch.dir, 'home'));
  return { ...served, close: () => served.close().then(scratch.remove) };
}

export async function serveFolder(dir: string, home: string, flags: string[] = []) {
  const server = await serveCli([dir, ...flags], { home });
  const headersOf = (link: string) => ({
    authorization: `Bearer ${new URL(link).searchParams.get('token')}`,
  });
  const headers = headersOf(server.links.owner);
  const sockets: WebSocket[] = [];

  /** A socket that follows `views` as a page does, once all have arrived. */
  async function follow(views: string[], link = server.links.owner) {
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws`, {
      headers: headersOf(link),
    });
    sockets.push(socket);
    const until = (isWanted: (message: string) => boolean) =>
      new Promise<void>((resolve) => {
        const listen = (data: Buffer) =>
          isWanted(String(data)) && (socket.off('message', listen), resolve());
        socket.on('message', listen);
      });
    const missing = new Set(views.map((view) => `brain://${view}`));
    socket.on('error', () => {});
    socket.on('open', () =>
      missing.forEach((uri) =>
        socket.send(JSON.stringify({ type: 'subscribe', uri, patches: true })),
      ),
    );
    await until((text) => {
      const message = JSON.parse(text) as ServerMessage;
      if (message.type === 'error') throw new Error(message.message);
      return message.type === 'view' && missing.delete(message.uri) && missing.size === 0;
    });
    return { socket, sees: (marker: string) => until((text) => text.includes(marker)) };
  }

  return {
    ...server,
    dir,
    follow,
    /** The first answer of a view, or the first that is wanted. */
    async read<Data>(
      view: string,
      isWanted = (_data: Data) => true,
      link = server.links.owner,
    ): Promise<Data> {
      const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws`, {
        headers: headersOf(link),
      });
      socket.on('open', () =>
        socket.send(JSON.stringify({ type: 'subscribe', uri: `brain://${view}` })),
      );
      for await (const [text] of on(socket, 'message')) {
        const message = JSON.parse(String(text)) as ServerMessage;
        if (message.type === 'heartbeat') continue;
        if (message.type === 'view' && !isWanted(message.data as Data)) continue;
        socket.close();
        if (message.type === 'view') return message.data as Data;
        break;
      }
      throw new Error(`${view} was refused.`);
    },
    peakMegabytes: () =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, 'utf8'))?.[1]) /
      1024,
    async write(request: object): Promise<void> {
      const response = await fetch(`${server.url}/api/write`, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(request),
      });
      const answer = await response.text();
      if (!response.ok) throw new Error(answer);
    },
    residentMegabytes: () =>
      Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.child.pid)])) / 1024,
    async close() {
      for (const socket of sockets) socket.terminate();
      await server.stop();
    },
  };
}
