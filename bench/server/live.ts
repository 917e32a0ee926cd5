import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import Database from 'libsql';
import { findBrowser } from '@/scripts/find-browser.js';
import { linkTo } from '@/test/cli';
import { alternate, median, ratioRow, spread, timed, type Row } from '../measure';
import { serveBrain, type Served } from './served';

const ROUNDS = 30;
const WARM_UP = 5;

interface Subject {
  served: Served;
  page: Page;
  database: Database.Database;
}

/** From just before `change` until the page's document holds `marker`, by the machine's one clock. */
async function untilShown(page: Page, marker: string, change: () => unknown): Promise<number> {
  await page.evaluate(`window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.body.textContent.includes(${JSON.stringify(marker)})) return;
      observer.disconnect();
      resolve(Date.now());
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  }), 0`);
  const start = Date.now();
  change();
  return Number(await page.evaluate('window.shown')) - start;
}

const measures: Record<string, (subject: Subject, marker: string) => Promise<number>> = {
  'A claim in `brain.db`, until the browser shows it': ({ page, database }, marker) =>
    untilShown(page, marker, () =>
      database.exec(
        `INSERT INTO claims VALUES ('${marker}', 'work', '${marker}/', 'open', NULL, datetime('now', '+${marker.replace(/\D/g, '')} seconds'))`,
      ),
    ),
  'A claim in a file, until the browser shows it': ({ page, served }, marker) =>
    untilShown(page, marker, () =>
      writeFileSync(
        `${served.dir}/claims/${marker}.yml`,
        `status: open\nopened_at: ${new Date(Date.now() + 3_600_000).toISOString()}\n`,
      ),
    ),
  '`now.md`, until the browser shows it': ({ page, served }, marker) =>
    untilShown(page, marker, () => writeFileSync(`${served.dir}/now.md`, marker)),
  'One write': ({ served }, marker) =>
    timed(() => served.write({ path: 'wiki/notes.md', content: marker })),
};

export default async function live(): Promise<Row[]> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const subjects: Subject[] = [];
  for (const agents of [100, 10_000]) {
    const served = await serveBrain(agents);
    const page = await browser.newPage();
    await page.goto(linkTo(served.links.owner, '/state'));
    await page.getByText('sess-0').first().waitFor();
    subjects.push({ served, page, database: new Database(`${served.dir}/brain.db`) });
  }
  const rows: Row[] = [];
  for (const [index, [name, measure]] of Object.entries(measures).entries()) {
    const samples = await alternate(subjects, WARM_UP + ROUNDS, async (subject, round) => {
      await sleep(100);
      return measure(subject, `mark-${'abcd'[index]}${round}-end`);
    });
    const [small = [], large = []] = samples.map((each) => each.slice(WARM_UP));
    rows.push(
      ratioRow(
        `${name}, 10,000 against 100`,
        median(large) / median(small),
        2,
        `${spread(large)} against ${spread(small)}`,
      ),
    );
  }
  await browser.close();
  for (const { served, database } of subjects) {
    database.close();
    await served.close();
  }
  return rows;
}
