import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixtures';

test('the owner follows links, then creates, moves and deletes a note', async ({
  page,
  startCosmos,
}) => {
  const { dir, link } = await startCosmos({
    prepare(dir) {
      writeFileSync(
        join(dir, 'wiki/oven.md'),
        '# Oven\n\nFor [[crème#Baking|the custard]] and [[rye-loaf]].\n',
      );
      writeFileSync(
        join(dir, 'wiki/crème.md'),
        `# Crème\n\n${'Stir.\n\n'.repeat(60)}## Baking\n\nIn \`wiki/oven.md\`.\n`,
      );
    },
  });
  const confirm = (name: string) =>
    page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

  await page.goto(link('/history?file=wiki/oven.md'));
  await page.getByRole('link', { name: 'the custard', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Baking' })).toBeInViewport();
  await page.getByRole('link', { name: 'Open in Notes' }).click();
  await page.getByRole('navigation', { name: 'Outline' }).getByText('Baking').click();
  await expect(page.getByRole('heading', { name: 'Baking' })).toBeInViewport();
  await expectAccessible(page);
  await page.getByRole('region', { name: 'Backlinks' }).getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Oven', exact: true })).toBeVisible();

  await page.goto(link('/notes?new=1'));
  await expect(page.getByLabel('Folder')).toHaveValue('wiki');
  await page.getByLabel('Title').fill('Rye loaf');
  await confirm('Review');
  await confirm('Create');
  await expect(page.getByLabel('Text of wiki/rye-loaf.md')).toContainText('# Rye loaf');

  await page.getByRole('button', { name: 'Move or rename' }).click();
  await page.getByLabel('New path').fill('progression/rye');
  await confirm('Review');
  await expect(page.getByRole('figure').first()).toContainText(
    'wiki/rye-loaf.md → progression/rye.md',
  );
  await confirm('Move');
  await expect(page.getByRole('region', { name: 'Backlinks' })).toContainText('wiki/oven.md');
  expect(readFileSync(join(dir, 'wiki/oven.md'), 'utf8')).toContain('[[rye]]');

  await page.getByRole('button', { name: 'Delete' }).click();
  await confirm('Delete');
  await expect(page.getByText('Choose a note')).toBeVisible();
  expect(existsSync(join(dir, 'progression/rye.md'))).toBe(false);
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Deleted' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect.poll(() => existsSync(join(dir, 'progression/rye.md'))).toBe(true);
});
