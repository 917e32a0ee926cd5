import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { BrowserContext, Page } from '@playwright/test';
import { median, type Row } from '../measure';
import { bundle, OUT, withBrowser } from './chromium';
import type { ContenderName } from './in-page/duel';
import { generateGraph } from './served-brain';
import { speedUp } from './speed-up';

const ROUNDS = 5;
/** The panel's frames are short, so its blocks cover the same arc in more of them. */
const PANEL_FRAMES = 9;
const CONTENDERS: ContenderName[] = ['reference', 'panel', 'everyEdge'];
const SIZES = [
  { agents: 100, frames: 5, panelTarget: 3, fullLook: true },
  { agents: 1000, frames: 3, panelTarget: 28, everyEdgeTarget: 3.3 },
  { agents: 10_000, frames: 1, panelTarget: 124, everyEdgeTarget: 3.2 },
];

/** A blank page with the product's built styles and fonts. No request leaves the browser. */
async function openStage(context: BrowserContext, script: string): Promise<Page> {
  const styles = readdirSync(OUT, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.css'))
    .map((file) => `<link rel="stylesheet" href="/${file}">`);
  const page = await context.newPage();
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    return pathname === '/'
      ? route.fulfill({ contentType: 'text/html', body: `<!doctype html>${styles.join('')}` })
      : route.fulfill({ path: path.join(OUT, pathname) });
  });
  await page.goto('http://stage.invalid/');
  await page.addScriptTag({ content: script });
  return page;
}

/** The panel draws as it does for anyone who holds the graph with the mouse. */
async function startDrag(page: Page) {
  await page.mouse.move(10, 10);
  await page.mouse.down();
  await page.mouse.move(20, 10);
}

/** The median frame time of each block, by contender. */
async function timeBlocks(page: Page, frames: number, dragged: ContenderName[]) {
  const blocks: Record<ContenderName, number[]> = { reference: [], panel: [], everyEdge: [] };
  // Round 0 compiles the shaders and uploads the buffers, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const name of round % 2 ? CONTENDERS : CONTENDERS.toReversed()) {
      await page.evaluate((shown) => window.duel.show(shown), name);
      if (dragged.includes(name)) await startDrag(page);
      const times = await page.evaluate(
        (block) => window.duel.orbit(block.name, block.round, block.frames),
        { name, round, frames: name === 'panel' ? PANEL_FRAMES : round === 0 ? 1 : frames },
      );
      if (dragged.includes(name)) await page.mouse.up();
      if (round > 0) blocks[name].push(median(times));
    }
  }
  return blocks;
}

/** The graph panel against 3d-force-graph, while orbiting. */
export default async function measureFrames(): Promise<Row[]> {
  const script = await bundle('duel.tsx');
  const rows: Row[] = [];
  for (const { agents, frames, panelTarget, everyEdgeTarget, fullLook } of SIZES) {
    const graph = await generateGraph(agents);
    const { reference, panel, everyEdge } = await withBrowser(async (context) => {
      const page = await openStage(context, script);
      await page.evaluate((json) => window.duel.mount(json), JSON.stringify(graph));
      return timeBlocks(page, frames, fullLook ? ['panel'] : ['panel', 'everyEdge']);
    });
    const size = `${agents.toLocaleString('en')} agents`;
    const routes = `all ${graph.edges.length.toLocaleString('en')} routes, both antialiased`;
    rows.push(
      speedUp(
        `Frame while orbiting, against 3d-force-graph, ${size}`,
        panel,
        reference,
        panelTarget,
      ),
      speedUp(
        `The same with ${fullLook ? 'the full look that it has at rest' : routes}`,
        everyEdge,
        reference,
        everyEdgeTarget,
      ),
    );
  }
  return rows;
}
