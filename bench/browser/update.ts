import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { agentName } from '../brain';
import { median, ratioRow, spread, type Row } from '../measure';
import { withBrowser } from './chromium';
import { withServedBrain } from './served-brain';

const AGENTS = 10_000;
const CHANGES = 15;
const PAUSE_MS = 300;
/** Holds the zone's count of agents, and is written in the frame that draws them. */
const ZONE_LABEL = '[data-region="personal"]';

/** The label's text once it differs from `before`, and when that frame was done, in epoch ms. */
function nextShown(page: Page, before?: string) {
  return page.evaluate(
    ({ selector, before }) =>
      new Promise<{ text: string; at: number }>((resolve) => {
        const timer = setInterval(() => {
          const text = document.querySelector(selector)?.textContent;
          if (!text || text === before) return;
          clearInterval(timer);
          resolve({ text, at: Date.now() });
        }, 4);
      }),
    { selector: ZONE_LABEL, before },
  );
}

/** Moves an agent into the personal zone, or out of it. */
function changeZone(file: string): void {
  const text = readFileSync(file, 'utf8');
  const zone = text.includes('scope: personal') ? 'project' : 'personal';
  writeFileSync(file, text.replace(/scope: \w+/, `scope: ${zone}`));
}

/** One agent file changed until the graph shows it, against a cold load. */
export default function measureUpdate(): Promise<Row[]> {
  return withBrowser(async (context) => {
    const page = await context.newPage();
    return withServedBrain(AGENTS, async ({ dir, link, startedAt }) => {
      await page.goto(link('/'));
      let shown = await nextShown(page);
      const cold = shown.at - startedAt;

      const times: number[] = [];
      for (let change = 0; change < CHANGES; change++) {
        const next = nextShown(page, shown.text);
        await page.waitForTimeout(PAUSE_MS);
        const changedAt = Date.now();
        changeZone(path.join(dir, 'agents', `${agentName(100 + change)}.md`));
        shown = await next;
        times.push(shown.at - changedAt);
      }
      return [
        ratioRow(
          'One agent file changed until the graph shows it, against a cold load, 10,000 agents',
          median(times) / cold,
          0.1,
          `${spread(times)}; cold ${cold} ms`,
        ),
      ];
    });
  });
}
