import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures';
import { button, region } from './locators';
import { claim, send } from './worker';

const withFiles = (files: Record<string, string>) => ({
  prepare(dir: string) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
      writeFileSync(path.join(dir, name), text);
    }
  },
});

const sweep = {
  'workflows/sweep.yml':
    'for_each:\n  items: [a, b, c]\n  spawn: debug\n  on_return:\n    fail: → next_item\n',
};

test('a partial run says so everywhere, and what failed is retried', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos(withFiles(sweep));
  const worker = await cosmos.agent();
  async function finish(...statuses: string[]) {
    for (const status of statuses)
      await send(worker, await claim(worker, 'debug'), 'RETURN', { result: { status } });
  }
  await page.goto(cosmos.link('/ambient?workflow=sweep'));
  await region(page, 'sweep').getByRole('button', { name: 'Run', exact: true }).click();
  await expect(region(page, 'Runs')).toContainText('0 of 3');
  await finish('fail', 'ok', 'fail');
  await expect(region(page, 'Runs')).toContainText(/Partial.*1 of 3 done, 2 failed/);

  await page.goto(cosmos.link('/wall'));
  await expect(region(page, 'Recent events')).toContainText('sweep partly failed');
  const failed = 'status: failed\nscope: wiki/broke.md\nopened_at: 2020-01-01T10:00Z\n';
  withFiles({ 'claims/broke.yml': failed }).prepare(cosmos.dir);
  await expect(region(page, 'Recent events')).toContainText('Claim failed: wiki/broke.md');

  await page.goto(cosmos.link('/state'));
  await page.getByRole('button', { name: /^Notifications/ }).click();
  await page.getByRole('link', { name: 'sweep partly failed' }).click();
  await button(page, 'Retry what failed').click();
  await expect(page.getByRole('group', { name: 'Summary' })).toContainText('Running');
  await finish('ok', 'ok');
  await expect(page.getByRole('group', { name: 'Summary' })).toContainText(/Succeeded.*3 of 3/);
});

test('trying again after every answer was lost tells that the write was made', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos(withFiles(sweep));
  await page.goto(cosmos.link('/ambient?workflow=sweep'));
  await button(page, 'Delete sweep').click();
  await expect(button(page, 'Delete')).toBeEnabled();
  await page.route('**/api/write*', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await button(page, 'Delete').click();
  await expect(page.getByRole('dialog')).toContainText('may have been written', {
    timeout: 15_000,
  });
  expect(existsSync(path.join(cosmos.dir, 'workflows/sweep.yml'))).toBe(false);

  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expect(page.getByText('Deleted the workflow sweep')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});
