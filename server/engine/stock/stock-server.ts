import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { seenBy } from '@/lib/access/seen-brain';
import { viewerOf } from '@/lib/access/viewer';
import { overviewView } from '@/lib/api/overview-view';
import { routeView } from '@/lib/api/views';
import { isoOrNull } from '@/lib/base/time';
import { Outage, Refusal } from '@/lib/contract/errors';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import type { Overview } from '@/lib/contract/views/overview';
import { createServer } from '../mcp/create-server';
import { serveResources } from '../mcp/resources';
import { serveTools } from '../mcp/tools';
import type { StockMirror } from './stock-mirror';

const VIEWS = ['graph', 'activity', 'agents', 'search', 'files'];
const TOOLS = ['brain_agents', 'brain_search', 'brain_focus'];

const NEEDS: Record<string, Text> = {
  state: say('stock.needs-state'),
  sessions: say('stock.needs-sessions'),
  library: say('stock.needs-library'),
  gates: say('stock.needs-gates'),
  history: say('stock.needs-history'),
  ambient: say('stock.needs-runs'),
  runs: say('stock.needs-runs'),
  proposals: say('stock.needs-proposals'),
  bact: say('stock.needs-bact'),
  health: say('stock.needs-health'),
};

function needs(what: Text = say('stock.needs-files')): Refusal {
  return new Refusal('unavailable', say('stock.needs', { what }));
}

function overviewOf(
  { brain, problem, readAt }: StockMirror,
  principal: Principal,
): Translatable<Overview> {
  const viewer = viewerOf(brain, principal);
  return {
    ...overviewView(seenBy({ brain, viewer })),
    viewReason: say('stock.fork-view'),
    // The constitution is out of sight here, not missing.
    halted: null,
    counts: {},
    stock: { problem: problem.value ?? null, readAt: isoOrNull(readAt.value) },
  };
}

/** Serves the mirror to anyone as to a read-only fork. Nothing is passed on to the stock engine. */
export function stockServer(mirror: StockMirror, { kind, name }: Principal): Server {
  const principal: Principal = { kind: 'fork', name: name ?? kind, readOnly: true };

  function requireReading() {
    if (mirror.readAt.value !== undefined) return;
    throw new Outage(mirror.problem.value ?? say('engine.answer-pending'));
  }

  const server = createServer();
  server.onclose = serveResources(server, mirror.brain, principal, (uri) => {
    const view = routeView(uri);
    const name = /^brain:\/\/([a-z-]+)/.exec(uri)?.[1] ?? '';
    return () => {
      if (name !== 'overview' && !VIEWS.includes(name)) throw needs(NEEDS[name]);
      requireReading();
      return name === 'overview' ? overviewOf(mirror, principal) : view(mirror.brain, principal);
    };
  });
  const writer = { write: () => Promise.reject(needs(say('stock.needs-write'))) };
  serveTools(server, mirror.brain, writer, principal, (tool) => {
    if (!TOOLS.includes(tool)) throw needs();
    requireReading();
  });
  return server;
}
