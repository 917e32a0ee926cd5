import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { viewUri } from '@/lib/contract/uri';
import { agentName } from '../brain';
import { alternate, median, ratioRow, spread, type Row } from '../measure';
import { withBrowser } from './chromium';
import { nextShown } from './graph-shown';
import { withServedBrain, type ServedBrain } from './served-brain';

const WARM_UP = 3;
const CHANGES = 20;
/** For both pages to come to rest. */
const PAUSE_MS = 700;
const WHOLE_GRAPH = `{"type":"view","uri":"${viewUri('graph')}"`;

/** Moves an agent into the personal zone, or out of it, and gives it another description and route. */
function changeAgent(dir: string, index: number): void {
  const file = path.join(dir, 'agents', `${agentName(index)}.md`);
  const text = readFileSync(file, 'utf8');
  const zone = text.includes('scope: personal') ? 'project' : 'personal';
  writeFileSync(
    file,
    text
      .replace(/scope: \w+/, `scope: ${zone}`)
      .replace('description: ', 'description: now ')
      .replace(/sends_to: .*/, `sends_to: [human, ${agentName(index + 1)}]`),
  );
}

/** The graph page of a brain, and all that its socket receives. */
async function openGraph(page: Page, { dir, link }: ServedBrain) {
  const bytes = { wholeGraph: NaN, byChange: [] as number[] };
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const size = Buffer.byteLength(payload);
      if (String(payload).startsWith(WHOLE_GRAPH)) bytes.wholeGraph = size;
      const soFar = bytes.byChange.pop();
      if (soFar !== undefined) bytes.byChange.push(soFar + size);
    }),
  );
  await page.goto(link('/'));
  let shown = await nextShown(page);

  async function timeChange(round: number) {
    const next = nextShown(page, shown.text);
    await page.waitForTimeout(PAUSE_MS);
    bytes.byChange.push(0);
    const changedAt = Date.now();
    changeAgent(dir, 50 + round);
    shown = await next;
    return shown.at - changedAt;
  }
  return { bytes, timeChange };
}

type GraphPage = Awaited<ReturnType<typeof openGraph>>;

function withGraph<T>(agents: number, use: (graph: GraphPage) => Promise<T>): Promise<T> {
  return withBrowser((context) =>
    withServedBrain(agents, async (brain) => use(await openGraph(await context.newPage(), brain))),
  );
}

async function compare(smallGraph: GraphPage, largeGraph: GraphPage): Promise<Row[]> {
  const times = await alternate([smallGraph, largeGraph], WARM_UP + CHANGES, (graph, round) =>
    graph.timeChange(round),
  );
  const [small = [], large = []] = times.map((each) => each.slice(WARM_UP));
  const { wholeGraph, byChange } = largeGraph.bytes;
  const most = Math.max(...byChange);
  return [
    {
      measure:
        'Bytes to the browser when one agent changes, against the whole graph, 10,000 agents',
      result: `${((100 * most) / wholeGraph).toFixed(3)}% (at most ${most} bytes against ${(wholeGraph / 1e6).toFixed(1)} MB)`,
      target: 'under 1%',
      met: most < wholeGraph / 100,
    },
    ratioRow(
      'That change, until the graph shows it, 10,000 against 100',
      median(large) / median(small),
      4,
      `${spread(large)} against ${spread(small)}`,
    ),
  ];
}

/** One agent's file changes: what the browser is sent, and how soon it shows it. */
export default function measureUpdate(): Promise<Row[]> {
  return withGraph(100, (small) => withGraph(10_000, (large) => compare(small, large)));
}
