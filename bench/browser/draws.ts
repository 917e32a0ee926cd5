import type { Page } from '@playwright/test';
import { HEARTBEAT_MS } from '@/lib/contract/connection';
import type { Row } from '../measure';
import { withBrowser } from './chromium';
import { countDraws } from './count-draws';
import { withServedBrain } from './served-brain';

const MAX_CALLS = 10;
const DEBOUNCE_MS = 1500;
// Long enough for a heartbeat to arrive.
const IDLE_MS = HEARTBEAT_MS + 500;

async function watch(name: string, page: Page, link: string, select: boolean): Promise<Row[]> {
  const frames = await countDraws(page);
  await page.goto(link);
  await page.locator('[data-agent]').first().waitFor();
  if (select) await page.getByRole('application').press('n');
  await page.waitForTimeout(DEBOUNCE_MS);
  const settled = (await frames()).length;
  await page.waitForTimeout(IDLE_MS);
  const drawn = await frames();
  await page.close();

  const calls = Math.max(...drawn);
  const idle = drawn.length - settled;
  return [
    {
      measure: `Draw calls in a frame, ${name}`,
      result: `${calls}`,
      target: `at most ${MAX_CALLS}`,
      met: calls > 0 && calls <= MAX_CALLS,
    },
    {
      measure: `Frames in ${IDLE_MS / 1000} idle seconds, ${name}`,
      result: `${idle}`,
      target: 'none',
      met: idle === 0,
    },
  ];
}

/** At 100 agents the scene has every layer; a large one leaves some out. */
export default function measureDraws(): Promise<Row[]> {
  return withServedBrain(100, ({ link }) =>
    withBrowser(async (context) => [
      ...(await watch('graph', await context.newPage(), link('/'), true)),
      ...(await watch('wall', await context.newPage(), link('/wall'), false)),
    ]),
  );
}
