import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { tokenOf } from './served';

const [bundle] = buildSync({
  stdin: {
    contents: ['subscriptions', 'stores', 'write']
      .map((name) => `export * from './lib/client/${name}';`)
      .join('\n'),
    resolveDir: process.cwd(),
  },
  bundle: true,
  write: false,
  globalName: 'client',
}).outputFiles;

/** One tab's copy of the browser's own client code, on a network that the test can break. */
export function openTab(link) {
  const authorization = `Bearer ${tokenOf(link)}`;
  let socket;
  let closed = false;
  let repliesToLose = 0;
  const globals = {
    window: Object.assign(new EventTarget(), { location: new URL('/', link) }),
    document: new EventTarget(),
    WebSocket: class extends WebSocket {
      constructor(url) {
        super(url, { headers: { authorization } });
        socket = this.on('error', () => {});
      }
    },
    async fetch(path, init) {
      const headers = { ...init.headers, authorization };
      const response = await fetch(new URL(path, link), { ...init, headers });
      if (init.method !== 'POST' || repliesToLose === 0) return response;
      repliesToLose--;
      throw new TypeError('The reply was lost.');
    },
    setTimeout: (task, delay) => setTimeout(() => closed || task(), delay).unref(),
  };
  const load = new Function(...Object.keys(globals), `${bundle.text}; return client;`);
  const client = load(...Object.values(globals));
  onTestFinished(() => {
    closed = true;
    socket?.terminate();
  });
  return {
    write: client.write,
    watch: (view) => client.subscribe(`brain://${view}`),
    shown: (view) => client.useViewStore.getState().views[`brain://${view}`]?.data,
    status: () => client.useConnection.getState().status,
    dropSocket: () => socket.terminate(),
    loseReply: () => void (repliesToLose = 1),
  };
}
