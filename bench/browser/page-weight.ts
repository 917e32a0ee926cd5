import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { BrowserContext } from '@playwright/test';
import { LANGUAGE_COOKIE } from '@/lib/contract/language';
import { OUT } from './chromium';

export const MAX_PAGE_BYTES = 250_000;

const QUIET_MS = 400;
const PAGES_WITH_GRAPH = ['/', '/wall'];

/** Every other exported page, and the graph panel shown as its table. */
export function pagesWithoutGraph(): string[] {
  const exported = readdirSync(OUT)
    .filter((file) => /^[a-z-]+\.html$/.test(file))
    .map((file) => `/${file.replace(/(index)?\.html$/, '')}`);
  return ['/?mode=table', ...exported.filter((page) => !PAGES_WITH_GRAPH.includes(page))];
}

/** The gzipped size of all the JavaScript that a page fetches to show its views. */
export async function weighPage(
  context: BrowserContext,
  url: string,
  language: string,
): Promise<number> {
  await context.addCookies([{ name: LANGUAGE_COOKIE, value: language, url: new URL(url).origin }]);
  const messages = JSON.parse(
    readFileSync(`${OUT}/../languages/${language}.json`, 'utf8'),
  ) as Record<string, string>;
  const page = await context.newPage();
  const scripts = new Map<string, Promise<Buffer>>();
  page.on('response', (response) => {
    if (new URL(response.url()).pathname.endsWith('.js'))
      scripts.set(response.url(), response.body());
  });
  // Links prefetch the other pages, starting from these payloads. That code is not this page's.
  await page.route(
    ({ pathname }) => pathname.endsWith('.txt'),
    (route) => route.abort(),
  );
  await page.goto(url);
  // Code loads on demand once the views have come over the socket, which "networkidle" ignores.
  await page.getByRole('status').filter({ hasText: messages['shell.live'] }).first().waitFor();
  await page.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' });
  for (let known = 0; known < scripts.size;) {
    known = scripts.size;
    await page.waitForTimeout(QUIET_MS);
  }
  const bodies = await Promise.all(scripts.values());
  await page.close();
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}
