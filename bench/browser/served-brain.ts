import { once } from 'node:events';
import path from 'node:path';
import { viewUri } from '@/lib/contract/uri';
import { graphSchema, type Graph } from '@/lib/contract/views/graph';
import { linkTo, makeScratch, serveCli } from '@/test/cli';
import { openSocket } from '@/test/socket';
import { generateBrain } from '../brain';

export interface ServedBrain {
  dir: string;
  /** When the server was started, in epoch ms. */
  startedAt: number;
  /** A link that logs the owner in and lands on `page`. */
  link(page: string): string;
}

/** Generates a brain, which lasts for the length of `use`. */
export async function withBrain<T>(agents: number, use: (dir: string) => Promise<T>): Promise<T> {
  const scratch = makeScratch();
  try {
    const dir = path.join(scratch.dir, 'brain');
    generateBrain(dir, agents);
    return await use(dir);
  } finally {
    scratch.remove();
  }
}

/** Serves a brain with the built command and a new home, for the length of `use`. */
export async function withServer<T>(
  dir: string,
  use: (brain: ServedBrain) => Promise<T>,
): Promise<T> {
  const home = makeScratch();
  try {
    const startedAt = Date.now();
    const server = await serveCli([dir], { home: home.dir });
    return await use({
      dir,
      startedAt,
      link: (page) => linkTo(server.links.owner, page),
    }).finally(() => server.stop());
  } finally {
    home.remove();
  }
}

export function withServedBrain<T>(
  agents: number,
  use: (brain: ServedBrain) => Promise<T>,
): Promise<T> {
  return withBrain(agents, (dir) => withServer(dir, use));
}

/** The graph view of a generated brain, as the owner's browser receives it. */
export function generateGraph(agents: number): Promise<Graph> {
  return withServedBrain(agents, async ({ link }) => {
    const login = await fetch(link('/'), { redirect: 'manual' });
    const cookie = login.headers.get('set-cookie')?.split(';')[0] ?? '';
    const { origin } = new URL(link('/'));
    const { socket, subscribe, latest } = await openSocket(`${origin}/ws`, { cookie, origin });
    const uri = viewUri('graph');
    subscribe(uri);
    while (!latest(uri)) await once(socket, 'message');
    socket.close();
    const message = latest(uri);
    if (message?.type !== 'view') throw new Error(`No graph: ${JSON.stringify(message)}`);
    return graphSchema.parse(message.data);
  });
}
