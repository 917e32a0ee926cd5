import type { ServerMessage } from '@/lib/contract/socket';
import { viewUri } from '@/lib/contract/uri';
import type { Activity, Graph } from '@/lib/contract/views/graph';

const GRAPH = viewUri('graph');
const ACTIVITY = viewUri('activity');
const GRAPH_EVERY = 20;
const EVENTS_PER_FRAME = 100;

/** What the server first sent for each view. */
const views = new Map<string, unknown>();
const sockets: WebSocket[] = [];

window.WebSocket = class extends WebSocket {
  constructor(url: string | URL) {
    super(url);
    sockets.push(this);
    this.addEventListener('message', ({ data, isTrusted }) => {
      if (!isTrusted) return;
      const message = JSON.parse(data) as ServerMessage;
      if (message.type === 'view' && !views.has(message.uri)) views.set(message.uri, message.data);
    });
  }
};

/** Agents and signals get new ids each time, so that anything kept by id would pile up. */
function viewAt(event: number): { uri: string; data: unknown } {
  const graph = views.get(GRAPH) as Graph;
  if (event % GRAPH_EVERY === 0) {
    const id = `newcomer-${event}`;
    const data: Graph = {
      ...graph,
      nodes: [...graph.nodes, { id, zone: 'project' }],
      edges: [...graph.edges, { from: id, to: 'human', agreed: true, enabled: true }],
    };
    return { uri: GRAPH, data };
  }
  if (event % 2) {
    const agent = graph.nodes[event % graph.nodes.length]?.id ?? 'human';
    const data: Activity = {
      working: [{ agent, reason: `Claim ${event}` }],
      signals: [{ id: `signal-${event}`, from: agent, to: 'human', signal: 'RETURN', at: null }],
    };
    return { uri: ACTIVITY, data };
  }
  const others = [...views.keys()].filter((uri) => uri !== GRAPH && uri !== ACTIVITY);
  const uri = others[(event / 2) % others.length] ?? ACTIVITY;
  return { uri, data: views.get(uri) };
}

/** Hands view events to the page's own socket. */
async function replay(first: number, count: number) {
  for (let event = first; event < first + count; event++) {
    const data = JSON.stringify({ type: 'view', ...viewAt(event) });
    sockets.at(-1)?.dispatchEvent(new MessageEvent('message', { data }));
    // React renders a store's change in a microtask, so no event is skipped.
    await Promise.resolve();
    if (event % EVENTS_PER_FRAME === 0) await new Promise(requestAnimationFrame);
  }
}

declare global {
  interface Window {
    replay: typeof replay;
  }
}

window.replay = replay;
