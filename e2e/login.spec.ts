import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';

test('a link signs the browser in, and the page runs under its content policy', async ({
  page,
  cosmos,
}) => {
  await page.goto(`${cosmos.url}/state`);
  await expect(page.getByRole('heading', { name: 'Open Cosmos with a link' })).toBeVisible();
  await expectAccessible(page);

  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const socket = page.waitForEvent('websocket');
  await page.goto(cosmos.link('/state'));
  await socket;
  await expect(page).toHaveURL(`${cosmos.url}/state`);
  expect(await page.evaluate(() => document.cookie)).toBe('');
  expect(errors.filter((text) => /Content Security Policy/i.test(text))).toEqual([]);
});

const viewOf = (page: Page) => page.getByText(/(Owner|Fork) view/).first();

test('each tab keeps its link, for writes, reloads and the wall', async ({
  page,
  context,
  cosmos,
}) => {
  await page.goto(cosmos.link('/gates'));
  await expect(viewOf(page)).toContainText('Owner view');
  const fork = await context.newPage();
  await fork.goto(cosmos.link('/gates', 'fork'));
  await expect(viewOf(fork)).toContainText('Fork view');

  // Only the owner may change a coach level.
  const level = page.getByRole('region', { name: 'free' }).getByLabel('Coach level');
  await level.selectOption('full');
  await page.getByRole('dialog').getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.reload();
  await expect(viewOf(page)).toContainText('Owner view');
  await expect(level).toHaveValue('full');

  await page.goto(`${cosmos.url}/ambient`);
  await expect(viewOf(page)).toContainText('Owner view');
  const opened = context.waitForEvent('page');
  await page.getByRole('link', { name: 'Open the wall' }).click();
  const wall = await opened;
  await expect(viewOf(wall)).toContainText('Owner view');
  await expect(wall).toHaveURL(`${cosmos.url}/wall`);
  await wall.reload();
  await expect(viewOf(wall)).toContainText('Owner view');
  await wall.close();

  // A link opened in a tab changes that tab, and no other.
  await page.goto(cosmos.link('/gates', 'fork'));
  await expect(viewOf(page)).toContainText('Fork view');
  await page.goto(cosmos.link('/gates'));
  await expect(viewOf(page)).toContainText('Owner view');
  await cosmos.restart();
  await fork.reload();
  await expect(viewOf(fork)).toContainText('Fork view');
});

test('revoking the link of one tab leaves the other signed in', async ({
  page,
  context,
  cosmos,
}) => {
  await page.goto(cosmos.link('/gates'));
  await expect(viewOf(page)).toContainText('Owner view');
  const fork = await context.newPage();
  await fork.goto(cosmos.link('/gates', 'fork'));
  await expect(viewOf(fork)).toContainText('Fork view');

  expect(await cosmos.cli('link', 'revoke', 'fork', '--brain', cosmos.dir)).toMatchObject({
    code: 0,
  });
  await expect(fork.getByText('This link was revoked')).toBeVisible();
  await page.reload();
  await expect(viewOf(page)).toContainText('Owner view');
  await fork.reload();
  await expect(fork.getByText('You are signed out')).toBeVisible();
});
