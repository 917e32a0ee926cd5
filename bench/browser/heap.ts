import type { CDPSession } from '@playwright/test';
import { ratioRow, type Row } from '../measure';
import { bundle, withBrowser } from './chromium';
import { withServedBrain } from './served-brain';

const WARM_UP = 2000;
const EVENTS = 10_000;
const MAX_GROWTH = 1.1;

async function retained(session: CDPSession) {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const { nodes } = await session.send('Memory.getDOMCounters');
  return { megabytes: (usedSize + backingStorageSize) / 1e6, nodes };
}

/** The wall, since it stays open for weeks and holds the graph beside the live lists. */
export default function measureHeap(): Promise<Row[]> {
  return withServedBrain(100, ({ link }) =>
    withBrowser(async (context) => {
      const page = await context.newPage();
      await page.addInitScript(await bundle('replay.ts'));
      await page.goto(link('/wall'));
      await page.locator('[data-agent]').first().waitFor();
      const session = await context.newCDPSession(page);
      const play = async (first: number, count: number) => {
        await page.evaluate((run) => window.replay(run.first, run.count), { first, count });
        return retained(session);
      };

      const before = await play(0, WARM_UP);
      const after = await play(WARM_UP, EVENTS);
      return [
        ratioRow(
          'Browser heap after 10,000 view events on the wall',
          after.megabytes / before.megabytes,
          MAX_GROWTH,
          `${before.megabytes.toFixed(1)} to ${after.megabytes.toFixed(1)} MB, ${before.nodes} to ${after.nodes} DOM nodes`,
        ),
      ];
    }),
  );
}
