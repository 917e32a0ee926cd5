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
