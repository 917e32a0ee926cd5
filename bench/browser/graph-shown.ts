import type { Page } from '@playwright/test';

/** Holds the zone's count of agents, and is written in the frame that draws them. */
const ZONE_LABEL = '[data-region="personal"]';

/** The label's text once it differs from `before`, and when that frame was done, in epoch ms. */
export function nextShown(page: Page, before?: string) {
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
