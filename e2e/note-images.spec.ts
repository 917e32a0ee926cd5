import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixtures';

test('a note shows its images, and a to-do’s links open', async ({ page, startCosmos }) => {
  const files = {
    'wiki/plan.svg':
      '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40" fill="teal"/></svg>',
    'wiki/dot.gif': Buffer.from('R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==', 'base64'),
    'wiki/n1.md':
      '# The oven\n\n![[plan.svg|300]] ![Dot|20](dot.gif)\n\n<p><img src="plan.svg" alt="Tag" width="120"></p>\n\n![Far](https://example.invalid/a.png) ![[gone.png]]\n',
    'projets/kiln.md': '# Kiln\n\n[[The oven|An oven]] for the yard.\n',
    'todo/kiln.md': '- [/] Read [the plan](../wiki/n1.md) and https://example.invalid/a.\n',
  };
  const { link } = await startCosmos({
    prepare(dir) {
      for (const [path, content] of Object.entries(files)) writeFileSync(join(dir, path), content);
    },
  });

  await page.goto(link('/projects'));
  await page.getByRole('link', { name: /Kiln/ }).click();
  await expect(page.getByRole('link', { name: 'An oven', exact: true })).toBeVisible();
  await expect(page.getByRole('link', { name: 'https://example.invalid/a' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'the plan', exact: true }).click();
  const images = page.getByRole('article').locator('img');
  const widths = () =>
    images.evaluateAll((all: HTMLImageElement[]) =>
      all.map(({ width, naturalWidth }) => naturalWidth && width),
    );
  await expect.poll(widths).toEqual([300, 20, 120]);
  await expect(page.getByRole('article')).toContainText('Far gone.png');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('checkbox', { name: /Read the plan/ })).not.toBeChecked();

  await page.goto(link('/notes?path=wiki/dot.gif'));
  await expect.poll(widths).toEqual([1]);
});
