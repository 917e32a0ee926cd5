import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures';
import { button } from './locators';

function prepare(dir: string) {
  const manifest = (...entries: string[]) => `L1:\n${entries.map((e) => `  - ${e}\n`).join('')}`;
  writeFileSync(path.join(dir, 'contexts/session-open.yml'), manifest('now.md', 'focus.md'));
  writeFileSync(path.join(dir, 'contexts/session-mixed.yml'), manifest('profil/objectifs.md'));
}

test('nobody loses their place: after a removal, in a preview, past the last page, or offline', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  await page.goto(cosmos.link('/sessions?session=open'));
  await button(page, 'Remove now.md').press('Enter');
  await expect(page.locator('li:focus')).toContainText('focus.md');

  await button(page, 'Actions for open').press('Enter');
  await page.getByRole('menuitem', { name: 'Delete' }).press('Enter');
  await button(page, 'Cancel').press('Enter');
  await expect(button(page, 'Actions for open')).toBeFocused();

  await button(page, 'View as fork').click();
  await expect(page.getByRole('banner')).toContainText('Fork view');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('open');
  await page.getByRole('link', { name: 'All sessions' }).click();
  await button(page, 'Actions for mixed').click();
  await expect(page.getByRole('menuitem')).toHaveText(['Duplicate']);
  await page.keyboard.press('Escape');
  await button(page, 'Actions for open').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('dialog', { name: 'Delete open' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('option', { name: 'Brain State' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Brain State');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.goto(cosmos.link('/state?offset=500'));
  await expect(page).toHaveURL(/\/state$/);

  const banner = page.getByRole('region', { name: 'Connection lost' });
  await cosmos.stop();
  await expect(banner).toBeVisible();
  await page.getByRole('link', { name: 'Session Builder' }).click();
  await expect(banner).toContainText('so it was not done');
  await page.getByRole('button', { name: /^Notifications/ }).click();
  await page.keyboard.press('ControlOrMeta+k');
  await cosmos.restart();
  await expect(banner).toBeHidden();
  await page.getByRole('button', { name: /^Notifications/ }).click();
  await expect(page.getByRole('dialog')).toHaveAccessibleName('Notifications');
  await expect(page).toHaveURL(/\/state$/);

  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(cosmos.link('/?mode=table&agent=debug'));
  const card = page.getByRole('complementary', { name: 'Agent card' });
  await button(page, 'Close the card').press('Shift+Tab');
  const [focused, sheet] = [await page.locator(':focus').boundingBox(), await card.boundingBox()];
  expect(focused?.y).toBeLessThan(sheet?.y ?? 0);
});

test('the console and the wall each have a manifest that loads behind the login', async ({
  page,
  cosmos,
}) => {
  const browser = await page.context().newCDPSession(page);
  for (const [start, name] of [
    ['/today', 'Cosmos'],
    ['/wall', 'Cosmos Wall'],
  ] as const) {
    await page.goto(cosmos.link(start));
    const { url, errors, data = '' } = await browser.send('Page.getAppManifest');
    const manifest = JSON.parse(data) as { icons: { src: string; sizes: string }[] };
    expect(errors).toEqual([]);
    expect(manifest).toMatchObject({ name, start_url: start, display: 'standalone' });
    const sizes = await page.evaluate(async ({ icons }) => {
      const images = icons.map(({ src }) => Object.assign(new Image(), { src }));
      await Promise.all(images.map((image) => image.decode()));
      return images.map(({ width, height }) => `${width}x${height}`);
    }, manifest);
    expect(sizes).toEqual(['192x192', '512x512', '512x512']);
    expect((await fetch(url)).status).toBe(401);
  }
});
