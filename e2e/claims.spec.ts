import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import Database from 'libsql';
import { expect, expectAccessible, test } from './fixtures';
import { region } from './locators';

function clearState(dir: string) {
  for (const name of ['claims', 'locks', 'brain.db', 'now.md', 'focus.md']) {
    rmSync(path.join(dir, name), { recursive: true, force: true });
  }
}

const hoursAgo = (hours: number) =>
  new Date(Date.now() - hours * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');

interface Claim {
  id: string;
  scope?: string;
  status?: string;
  age?: number;
  parent?: string;
}

function openDatabase(dir: string) {
  const database = new Database(path.join(dir, 'brain.db'));
  database.exec(`
    PRAGMA busy_timeout = 5000;
    PRAGMA journal_mode = WAL;
    CREATE TABLE claims (sess_id, type, scope, status, opened_at, expires_at, parent_sess);
    CREATE TABLE locks (filepath, holder, expires_at);
    CREATE TABLE signals (sig_id, from_sess, to_sess, type, state, payload, created_at);
  `);
  const insert = (table: string, ...row: unknown[]) =>
    database.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?').join()})`).run(row);
  const claim = ({ id, scope = `todo/${id}.md`, status = 'open', age = 1, parent }: Claim) =>
    insert('claims', id, 'work', scope, status, hoursAgo(age), hoursAgo(age - 4), parent ?? null);
  return { database, insert, claim };
}

const row = (page: Page, id: string) => page.getByRole('listitem', { name: id, exact: true });

test('what another process writes to brain.db appears live', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos({ prepare: clearState });
  await page.goto(cosmos.link('/state'));
  await expect(page.getByText('No claims yet')).toBeVisible();

  const { database, insert, claim } = openDatabase(cosmos.dir);
  claim({ id: 'lead', scope: 'projets/', age: 2 });
  await expect(region(page, 'Current claim')).toContainText('lead');

  claim({ id: 'child', parent: 'lead' });
  claim({ id: 'rival', scope: 'projets/site.md', age: 3 });
  claim({ id: 'forgotten', age: 9 });
  insert('locks', 'todo/child.md', 'child', hoursAgo(-1));
  insert('signals', 's1', 'child', 'lead', 'CHECKPOINT', 'pending', 'Half done', hoursAgo(0));
  await expect(row(page, 'child')).toHaveAttribute('aria-level', '2');
  await expect(row(page, 'rival')).toContainText('Overlap');
  await expect(row(page, 'forgotten')).toContainText('Stale');
  await expect(region(page, 'Locks')).toContainText('todo/child.md');
  claim({ id: 'abandoned', age: 90 });
  await page.getByRole('radio', { name: '6 h' }).check();
  await expect(row(page, 'abandoned')).toContainText('Still open, expired');
  await expect(region(page, 'Pending signals')).toContainText('CHECKPOINT');

  await row(page, 'rival').getByRole('button').click();
  await expect(page).toHaveURL(/claim=rival/);
  await expect(
    row(page, 'rival').getByRole('definition').filter({ hasText: 'lead' }),
  ).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await page.setViewportSize({ width: 375, height: 700 });
  await expectAccessible(page);
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(
    375,
  );

  database.exec(`UPDATE claims SET status = 'closed' WHERE sess_id = 'lead'`);
  await expect(row(page, 'lead')).toContainText('Closed');
  await expect(row(page, 'rival')).not.toContainText('Overlap');

  for (let age = 10; age < 40; age++) claim({ id: `old-${age}`, status: 'closed', age });
  await expect(page.getByText('1–25 of 35')).toBeVisible();
  await page.getByRole('button', { name: 'Older' }).click();
  await expect(row(page, 'old-39')).toBeVisible();
  await expect(row(page, 'child')).toBeHidden();
  database.close();
});

test('a restart or a silent socket is marked stale, then caught up', async ({ page, cosmos }) => {
  const writeNow = (text: string) => writeFileSync(path.join(cosmos.dir, 'now.md'), text);
  const banner = region(page, 'Connection lost');
  await page.goto(cosmos.link('/state'));
  await expect(region(page, 'Claims')).toBeVisible();

  await cosmos.stop();
  await expect(banner).toContainText(/stale: its data is \d+ s old/);
  await expect(region(page, 'Claims')).toBeVisible();
  writeNow('Written while stopped');
  await cosmos.restart();
  await expect(region(page, 'Now')).toContainText('Written while stopped');
  await expect(banner).toBeHidden();

  cosmos.signal('SIGSTOP');
  await expect(banner).toBeVisible();
  writeNow('Written while frozen');
  cosmos.signal('SIGCONT');
  await expect(region(page, 'Now')).toContainText('Written while frozen');
  await expect(page.getByRole('status', { name: 'Connection' })).toHaveText('Live');
});
