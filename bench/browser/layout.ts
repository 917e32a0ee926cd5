import type { Row } from '../measure';
import { bundle, withBrowser } from './chromium';
import { generateGraph } from './served-brain';
import { speedUp } from './speed-up';

const ROUNDS = 5;

/** The orbital layout against d3-force-3d. */
export default async function measureLayout(): Promise<Row[]> {
  const json = JSON.stringify(await generateGraph(1000));
  const ours: number[] = [];
  const theirs: number[] = [];
  await withBrowser(async (context) => {
    const page = await context.newPage();
    await page.addScriptTag({ content: await bundle('layouts.ts') });
    for (let round = 0; round < ROUNDS; round++) {
      const pair = await page.evaluate((graph) => window.timeLayouts(graph), json);
      ours.push(pair.ours);
      theirs.push(pair.theirs);
    }
  });
  return [speedUp('Layout against d3-force-3d’s 300 ticks, 1,000 agents', ours, theirs, 100)];
}
